import type {
  ImpactSummary,
  RolloutSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ReactNode } from 'react';
import { useOfferingOf } from '../api/hooks';
import { usePaths } from '../routes/usePaths';
import { shortRef } from '../ui/entityRefs';
import { PageHeading } from '../ui/PageHeading';
import { RelativeTime } from '../ui/RelativeTime';
import { TextLink } from '../ui/TextLink';
import { JobBadge } from './badges';

/** The heading of an impact or a rollout, which leads back to its offering. */
export function JobHeading(props: {
  cluster: string;
  job: ImpactSummary | RolloutSummary;
  title: string;
  actions: ReactNode;
}) {
  const { cluster, job, title, actions } = props;
  const { offering, composition, requestedBy, createdAt } = job;
  const paths = usePaths();
  const known = useOfferingOf({ cluster, offering });
  return (
    <PageHeading
      title={title}
      badges={<JobBadge {...job} />}
      actions={actions}
      subtitle={
        <span style={{ overflowWrap: 'anywhere' }}>
          <TextLink to={paths.fleet({ cluster, offering })}>
            {known?.title ?? offering}
          </TextLink>
          {[
            '',
            ...(composition ? [composition] : []),
            shortRef(requestedBy),
            '',
          ].join(' · ')}
          <RelativeTime time={createdAt} />
        </span>
      }
    />
  );
}
