import {
  offeringTitleOf,
  type Cause,
  type ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import LinearProgress from '@mui/material/LinearProgress';
import Stack from '@mui/material/Stack';
import { useCaller, useOfferingOf } from '../api/hooks';
import { useT } from '../translation';
import { useCauseText } from '../translation/useCauseText';
import { CodeBlock } from '../ui/CodeBlock';
import { Disclosure } from '../ui/Disclosure';
import { EntityLink } from '../ui/EntityLink';
import { Note } from '../ui/Note';
import { OfferingOwner } from '../ui/OfferingLinks';
import { RelativeTime } from '../ui/RelativeTime';
import { useActorTitle } from './useActorTitle';

function Progress({ resource }: { resource: ResourceDetail }) {
  const t = useT();
  const { ready, total, since } = resource.progress;
  const deleting = resource.health === 'deleting';
  const counted = deleting
    ? t('resources.cause.partsLeft', { count: total })
    : t('resources.cause.partsReady', {
        ready: String(ready),
        total: String(total),
      });
  const moving =
    !resource.mustAct &&
    ['provisioning', 'updating', 'deleting'].includes(resource.health);
  return (
    <Stack direction="row" flexWrap="wrap" alignItems="center" gap="4px 16px">
      <Note>
        {total > 0 && `${counted} · `}
        {t('resources.cause.since', { time: <RelativeTime time={since} /> })}
      </Note>
      {moving && (
        <LinearProgress
          aria-label={t('resources.cause.partsLabel')}
          color={deleting ? 'warning' : 'info'}
          variant={total && !deleting ? 'determinate' : 'indeterminate'}
          value={total ? (100 * ready) / total : undefined}
          sx={{ flex: '1 1 120px', borderRadius: 1 }}
        />
      )}
    </Stack>
  );
}

/** The way to whoever must act, where that is not the reader's own team. */
function Contact({ resource }: { resource: ResourceDetail }) {
  const offering = useOfferingOf(resource);
  const groups = useCaller().data?.groups;
  const t = useT();
  const { cause, owner } = resource;
  if (cause?.actor === 'platform')
    return offering ? <OfferingOwner offering={offering} /> : null;
  return cause?.actor === 'requester' && groups && !groups.includes(owner) ? (
    <Note>
      {t('resources.cause.ownedBy', { team: <EntityLink to={owner} /> })}
    </Note>
  ) : null;
}

/** Where the cause lies with the resource itself, it goes by its offering's title rather than its kind. */
function underItsTitle(cause: Cause, resource: ResourceDetail): Cause {
  const { params } = cause;
  return params?.kind === resource.kind && params.name === resource.name
    ? { ...cause, params: { ...params, kind: offeringTitleOf(resource) } }
    : cause;
}

/** Why a resource is not simply ready, who must act and what comes next. The cluster's own words are folded. */
export function Explanation({ resource }: { resource: ResourceDetail }) {
  const { cause, health, owner, progress } = resource;
  const t = useT();
  const whoActs = useActorTitle(cause?.actor, owner);
  const textOf = useCauseText();
  if (!cause && health === 'ready')
    return (
      <Note>
        {t('resources.cause.readySince', {
          time: <RelativeTime time={progress.since} />,
        })}
      </Note>
    );
  const { sentence, quote, nextStep } =
    (cause && textOf(underItsTitle(cause, resource))) ?? {};
  // Mere waiting needs no more words.
  const details =
    cause && whoActs
      ? [
          cause.message,
          ...(cause.detail && !cause.message.includes(cause.detail)
            ? [cause.detail]
            : []),
        ]
      : [];

  return (
    <Stack
      // As an alert, the clock inside would be announced on every tick.
      role="note"
      gap={whoActs ? 0.75 : 0.25}
      sx={{ typography: 'body2', overflowWrap: 'anywhere' }}
    >
      {whoActs && <strong>{whoActs}</strong>}
      {sentence && <span>{sentence}</span>}
      {quote && (
        <Box
          component="blockquote"
          sx={{ m: 0, pl: 1.5, borderLeft: 3, borderColor: 'divider' }}
        >
          {quote}
        </Box>
      )}
      {nextStep && <span>{nextStep}</span>}
      <Contact resource={resource} />
      {health !== 'paused' && health !== 'ready' && (
        <Progress resource={resource} />
      )}
      {details.length > 0 && (
        <Disclosure label={t('resources.cause.detail')}>
          <CodeBlock
            label={t('resources.cause.detail')}
            text={details.join('\n\n')}
          />
        </Disclosure>
      )}
    </Stack>
  );
}
