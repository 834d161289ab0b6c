import {
  NO_NAMESPACE,
  type ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { useClusterTitle } from '../api/hooks';
import { Conditions } from '../status/Conditions';
import { useT } from '../translation';
import { Columns } from '../ui/Columns';
import { Facts } from '../ui/Facts';
import { Manifest } from '../ui/Manifest';
import { Panel } from '../ui/Panel';

/** The resource as Crossplane and Kubernetes have it. */
export function KubernetesView({ resource }: { resource: ResourceDetail }) {
  const { kind, namespace, cluster, composition } = resource;
  const t = useT();
  const clusterTitle = useClusterTitle();
  const known = composition.revisions.find(
    ({ name }) => name === composition.revision,
  );
  const revision = known ? String(known.revision) : composition.revision;
  return (
    <Columns>
      <Panel title={t('resources.page.yaml')}>
        <Manifest manifest={resource.manifest} />
      </Panel>
      <Stack gap={2} order={{ xs: -1, md: 0 }}>
        <Panel title={t('resources.conditions.title')}>
          <Conditions conditions={resource.conditions} />
        </Panel>
        <Panel title={t('resources.page.details')}>
          <Facts
            facts={[
              [t('resources.field.kind'), kind],
              [t('resources.field.cluster'), clusterTitle(cluster)],
              [
                t('resources.field.namespace'),
                namespace === NO_NAMESPACE
                  ? t('resources.clusterScoped')
                  : namespace,
              ],
              [t('resources.field.composition'), composition.name],
              [
                t('resources.field.revision'),
                revision && composition.pinned
                  ? t('resources.pinned', { revision })
                  : revision,
              ],
            ]}
          />
        </Panel>
      </Stack>
    </Columns>
  );
}
