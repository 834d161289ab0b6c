import type {
  ImpactSummary,
  OfferingAddress,
  RolloutSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { TablePanel } from '../platform/TablePanel';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { Columns } from '../ui/Columns';
import { shortRef } from '../ui/entityRefs';
import { Note } from '../ui/Note';
import { RelativeTime } from '../ui/RelativeTime';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { JobBadge } from './badges';
import { useFleetQuery } from './hooks';
import { impactTitle, rolloutTitle } from './wording';

/** An offering's rollouts, holds and impacts, newest first. */
export function RecentJobs({ address }: { address: OfferingAddress }) {
  const { cluster, offering } = address;
  const t = useT();
  const paths = usePaths();
  const asked = { params: { cluster }, query: { offering } };
  const rollouts = useFleetQuery(
    [cluster, offering, 'rollouts'],
    (client, signal) => client.listRollouts({ ...asked, signal }),
  );
  const impacts = useFleetQuery(
    [cluster, offering, 'impacts'],
    (client, signal) => client.listImpacts({ ...asked, signal }),
  );

  const columnsOf = <Job extends ImpactSummary | RolloutSummary>(
    pathOf: typeof paths.impact,
    titleOf: (job: Job, translate: typeof t) => string,
  ) => ({
    [t('fleet.offering.what')]: (job: Job) => (
      <>
        <TextLink to={pathOf(address, job.id)}>{titleOf(job, t)}</TextLink>
        <Note>
          {shortRef(job.requestedBy)} · <RelativeTime time={job.createdAt} />
        </Note>
      </>
    ),
    [t('fleet.state')]: (job: Job) => <JobBadge {...job} />,
  });

  return (
    <Columns>
      <Loaded query={rollouts}>
        {({ items }) => (
          <TablePanel
            title={t('fleet.offering.rollouts')}
            none={t('fleet.offering.noRollouts')}
            items={items}
            pageSize={5}
            columns={columnsOf(paths.rollout, rolloutTitle)}
          />
        )}
      </Loaded>
      <Loaded query={impacts}>
        {({ items }) => (
          <TablePanel
            title={t('fleet.offering.impacts')}
            none={t('fleet.offering.noImpacts')}
            items={items}
            pageSize={5}
            columns={columnsOf(paths.impact, impactTitle)}
          />
        )}
      </Loaded>
    </Columns>
  );
}
