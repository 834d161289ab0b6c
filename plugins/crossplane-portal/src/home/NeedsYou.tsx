import {
  resourceKey,
  type Change,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useChanges } from '../api/changeHooks';
import { useIsPartial } from '../api/hooks';
import { useResourceList } from '../api/resourceHooks';
import { authorText, changeTitle } from '../changes/wording';
import { ExpiryText } from '../resourceList/ExpiryText';
import { usePaths } from '../routes/usePaths';
import { ResourceIcon } from '../status/ResourceIcon';
import { useActorTitle } from '../status/useActorTitle';
import { useT } from '../translation';
import { useCauseTitle } from '../translation/useCauseText';
import { Note } from '../ui/Note';
import { Panel } from '../ui/Panel';
import { ErrorNotice, Loading } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { useNow } from '../ui/useNow';
import { ResourceRow, Row } from './rows';

const SHOWN = 5;
const NOTICE_DAYS = 7;
const STEP_MS = 3_600_000;

function Group(props: {
  title: string;
  /** Leads to all of them, where there are more than these. */
  more?: string;
  children: ReactNode[];
}) {
  const t = useT();
  return props.children.length ? (
    <div>
      <Typography component="h4" variant="body2" fontWeight={700}>
        {props.title}
      </Typography>
      <Box component="ul" aria-label={props.title} sx={{ m: 0, p: 0 }}>
        {props.children}
      </Box>
      {props.more && <TextLink to={props.more}>{t('home.seeAll')}</TextLink>}
    </div>
  ) : null;
}

function ChangeRow({ change }: { change: Change }) {
  const t = useT();
  const paths = usePaths();
  return (
    <Row
      icon={<ResourceIcon resource={change} small />}
      title={
        <TextLink to={paths.change(change.id)}>
          {changeTitle(change, t)}
        </TextLink>
      }
      note={authorText(change, t)}
    />
  );
}

function TroubleRow({ resource }: { resource: ResourceSummary }) {
  const whoActs = useActorTitle(resource.mustAct, resource.owner);
  const cause = useCauseTitle()(resource.causeCode);
  return (
    <ResourceRow
      resource={resource}
      note={[cause, whoActs].filter(Boolean).join(' · ')}
    />
  );
}

/** Failures, approvals and expiries. It says that nothing needs the reader only once it has read all of them. */
export function NeedsYou() {
  const t = useT();
  const paths = usePaths();
  const soon = new Date(
    useNow(STEP_MS) + STEP_MS + NOTICE_DAYS * 86_400_000,
  ).toISOString();
  const troubled = useResourceList({ mine: true, mustAct: true });
  const expiring = useResourceList({ mine: true, expiresBefore: soon });
  const approvals = useChanges({ awaitingMe: true, limit: SHOWN });
  const secrets = useChanges({
    requestedByMe: true,
    state: 'awaiting-secrets',
    limit: SHOWN,
  });
  const isPartial = useIsPartial();

  const queries = [troubled, expiring, approvals, secrets];
  const failed = queries.filter(({ error }) => error);
  const [troubles, expiries] = [troubled, expiring].map(
    ({ data }) => data?.pages[0].items ?? [],
  );
  const [toApprove, toEnter] = [approvals, secrets].map(
    ({ data }) => data?.items ?? [],
  );
  const warnings = approvals.data?.warnings ?? [];
  const isEmpty = [troubles, expiries, toApprove, toEnter].every(
    items => !items.length,
  );
  const moreOf = (items: unknown[], filter: Record<string, string>) =>
    items.length > SHOWN
      ? paths.resources({ ...filter, mine: 'true' })
      : undefined;
  const isUnsure = isPartial || warnings.length > 0 || approvals.hasNextPage;

  return (
    <Panel title={t('home.needsYou')}>
      {queries.some(({ isPending }) => isPending) ? (
        <Loading rows={1} />
      ) : (
        <Stack gap={2} typography="body2">
          {failed[0]?.error && (
            <ErrorNotice
              error={failed[0].error}
              onRetry={() => failed.forEach(query => query.refetch())}
            />
          )}
          <Group
            title={t('home.troubled')}
            more={moreOf(troubles, { mustAct: 'true' })}
          >
            {troubles.slice(0, SHOWN).map(one => (
              <TroubleRow key={resourceKey(one)} resource={one} />
            ))}
          </Group>
          <Group
            title={t('home.approvals')}
            more={approvals.hasNextPage ? paths.approvals() : undefined}
          >
            {toApprove.map(one => (
              <ChangeRow key={one.id} change={one} />
            ))}
          </Group>
          <Group
            title={t('changes.state.awaiting-secrets')}
            more={secrets.hasNextPage ? paths.approvals() : undefined}
          >
            {toEnter.map(one => (
              <ChangeRow key={one.id} change={one} />
            ))}
          </Group>
          <Group
            title={t('home.expiring')}
            more={moreOf(expiries, { expiresBefore: soon })}
          >
            {[...expiries]
              .sort(
                (a, b) =>
                  Date.parse(a.expiresAt ?? '') - Date.parse(b.expiresAt ?? ''),
              )
              .slice(0, SHOWN)
              .map(one => (
                <ResourceRow
                  key={resourceKey(one)}
                  resource={one}
                  note={<ExpiryText resource={one} />}
                />
              ))}
          </Group>
          {isEmpty && !failed.length && (
            <Note>
              {t(`home.${isUnsure ? 'nothingKnown' : 'nothing'}`, {
                days: String(NOTICE_DAYS),
              })}
            </Note>
          )}
        </Stack>
      )}
    </Panel>
  );
}
