import { stringifyEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import { PortalProvider } from '../api/PortalProvider';
import { useResourceList } from '../api/resourceHooks';
import { RequestButton } from '../resourceList/RequestButton';
import { ResourceList } from '../resourceList/ResourceList';
import { ClusterNotices } from '../status/ClusterNotices';
import { PageHeading } from '../ui/PageHeading';
import { Empty } from '../ui/states';
import { useT } from '../translation';
import { declaredResources } from './relations';

function ComponentResources({
  component,
  dependsOn,
  name,
}: {
  component: string;
  dependsOn: string[];
  name: string;
}) {
  const t = useT();
  return (
    <>
      <ClusterNotices />
      <PageHeading
        title={t('entity.usedBy', { name })}
        actions={<RequestButton component={component} />}
      />
      <ResourceList
        query={useResourceList({ component, dependsOn })}
        empty={
          <Empty title={t('entity.none')} description={t('entity.noneHint')} />
        }
      />
    </>
  );
}

export function InfrastructureTab() {
  const { entity } = useEntity();
  const component = stringifyEntityRef(entity);
  return (
    <PortalProvider>
      <ComponentResources
        key={component}
        component={component}
        dependsOn={declaredResources(entity)}
        name={entity.metadata.title ?? entity.metadata.name}
      />
    </PortalProvider>
  );
}
