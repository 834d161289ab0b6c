import { useEntity } from '@backstage/plugin-catalog-react';
import {
  offeringTitleOf,
  type ResourceDetail,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import { Link } from 'react-router-dom';
import { useClusterTitle } from '../api/hooks';
import { ExpiryNotice } from '../lifecycle/ExpiryNotice';
import { usePaths } from '../routes/usePaths';
import { useColumnFacts } from '../settings/useColumnFacts';
import { ClusterNotices } from '../status/ClusterNotices';
import { declaredDependents, dependencies } from '../status/relations';
import { ResourceNotices } from '../status/ResourceNotices';
import { StatusBand } from '../status/StatusBand';
import { useT } from '../translation';
import { EntityLink, EntityLinks } from '../ui/EntityLink';
import { EnvironmentBadge } from '../ui/EnvironmentBadge';
import { Facts, type Fact } from '../ui/Facts';
import { Panel } from '../ui/Panel';
import { RelativeTime } from '../ui/RelativeTime';
import { ResourceCard } from './ResourceCard';

/** The offering and its key values, and then `facts`. */
function StatusFacts(props: {
  summary: ResourceSummary;
  detail?: ResourceDetail;
  facts: Fact[];
}) {
  const { summary, detail, facts } = props;
  const t = useT();
  const clusterTitle = useClusterTitle();
  const factsOf = useColumnFacts(summary);
  return (
    <Facts
      facts={[
        [t('resources.field.offering'), offeringTitleOf(summary)],
        ...factsOf(detail?.columns ?? []),
        [t('resources.field.cluster'), clusterTitle(summary.cluster)],
        ...facts,
      ]}
    />
  );
}

export function StatusCard() {
  const t = useT();
  const paths = usePaths();
  const { entity } = useEntity();

  function relationFacts({ parent, components }: ResourceSummary): Fact[] {
    const linksTo = (refs: string[]) =>
      refs.length ? <EntityLinks to={[...new Set(refs)]} /> : undefined;
    return [
      [
        t('resources.field.parent'),
        parent && <EntityLink to={parent.entityRef}>{parent.name}</EntityLink>,
      ],
      [
        t('resources.field.components'),
        linksTo([...components, ...declaredDependents(entity)]),
      ],
      [t('entity.dependsOn'), linksTo(dependencies(entity))],
    ];
  }

  return (
    <ResourceCard title={t('entity.status')}>
      {view => (
        <Panel
          title={t('entity.status')}
          actions={
            view.detail && (
              <Button
                size="small"
                component={Link}
                to={paths.resource(view.summary)}
              >
                {t('entity.manage')}
              </Button>
            )
          }
        >
          <ClusterNotices cluster={view.summary.cluster} />
          <StatusBand {...view} />
          <ResourceNotices {...view} />
          <ExpiryNotice summary={view.summary} detail={view.detail} />
          <StatusFacts
            {...view}
            facts={[
              [
                t('environments.title'),
                view.summary.environment && (
                  <EnvironmentBadge environment={view.summary.environment} />
                ),
              ],
              [
                t('resources.field.created'),
                <RelativeTime time={view.summary.createdAt} />,
              ],
              ...relationFacts(view.summary),
            ]}
          />
        </Panel>
      )}
    </ResourceCard>
  );
}
