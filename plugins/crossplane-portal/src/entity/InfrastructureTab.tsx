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
