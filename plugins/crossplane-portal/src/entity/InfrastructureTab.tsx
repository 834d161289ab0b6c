import { stringifyEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import Box from '@mui/material/Box';
import { PortalProvider } from '../api/PortalProvider';
import { ClusterNotices } from '../status/ClusterNotices';
import { ComponentResources } from './ComponentResources';
import { GroupResources } from './GroupResources';

/** What a component uses, or what a group owns. */
export function InfrastructureTab() {
  const { entity } = useEntity();
  const Resources =
    entity.kind.toLocaleLowerCase('en-US') === 'group'
      ? GroupResources
      : ComponentResources;
  return (
    <PortalProvider>
      <Box data-plugin="crossplane-portal" minWidth={0}>
        <ClusterNotices />
        <Resources key={stringifyEntityRef(entity)} entity={entity} />
      </Box>
    </PortalProvider>
  );
}
