import type {
  Rollout,
  RolloutResource,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Link from '@mui/material/Link';
import Stack from '@mui/material/Stack';
import { TablePanel } from '../platform/TablePanel';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { ErrorNotice, Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { Warnings } from '../ui/Warnings';
import { MoveBadge } from './badges';
import { ResourceCell } from './FleetResources';
import { useJobCall, useRollout, type JobAddress } from './hooks';
import { JobHeading } from './JobHeading';
import { RolloutActions } from './RolloutActions';
import { RolloutProgress } from './RolloutProgress';
import { numbered, rolloutTitle } from './wording';

function Details({ note, change, pullRequestUrl }: RolloutResource) {
  const t = useT();
  const paths = usePaths();
  if (!note && !change && !pullRequestUrl) return null;
  return (
    <Stack direction="row" flexWrap="wrap" columnGap={1.5} minWidth={160}>
      {note && <span>{note}</span>}
      {change && (
        <TextLink to={paths.change(change)}>
          {t('fleet.rollout.change')}
        </TextLink>
      )}
      {pullRequestUrl && (
        <Link
          href={pullRequestUrl}
          target="_blank"
          rel="noopener"
          underline="hover"
        >
          {t('fleet.rollout.pullRequest')}
        </Link>
      )}
    </Stack>
  );
}

function Moves({ rollout: { kind, resources } }: { rollout: Rollout }) {
  const t = useT();
  // What halted it must not lie on a later page of the table.
  const failedFirst = [...resources].sort(
    (a, b) => Number(b.state === 'failed') - Number(a.state === 'failed'),
  );
  return (
    <TablePanel
      title={t('fleet.rollout.resources')}
      none={t('fleet.rollout.noResources')}
      items={failedFirst}
      columns={{
        [t('fleet.resource')]: resource => <ResourceCell {...resource} />,
        [t('fleet.state')]: ({ state }) => (
          <MoveBadge state={state} kind={kind} />
        ),
        ...(kind === 'rollout' && {
          [t('fleet.rollout.wave')]: ({ wave }: RolloutResource) => wave,
          [t('fleet.rollout.from')]: ({ from }: RolloutResource) =>
            from && (
              <span style={{ whiteSpace: 'nowrap' }}>
                {t('fleet.revision', numbered(from))}
              </span>
            ),
        }),
        [t('fleet.rollout.details')]: resource => <Details {...resource} />,
      }}
    />
  );
}

export function RolloutPage({ job }: { job: JobAddress }) {
  const t = useT();
  const direct = useJobCall(job.cluster);
  return (
    <Loaded query={useRollout(job)} page>
      {rollout => (
        <>
          <JobHeading
            cluster={job.cluster}
            job={rollout}
            title={rolloutTitle(rollout, t)}
            actions={
              <RolloutActions job={job} rollout={rollout} direct={direct} />
            }
          />
          <Stack gap={2}>
            {direct.error && <ErrorNotice error={direct.error} />}
            {rollout.state === 'halted' && (
              <Notice severity="error" title={t('fleet.rollout.halted')}>
                {rollout.cause}
              </Notice>
            )}
            <Warnings warnings={rollout.warnings} />
            <RolloutProgress rollout={rollout} />
            <Moves rollout={rollout} />
          </Stack>
        </>
      )}
    </Loaded>
  );
}
