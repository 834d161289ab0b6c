const SHOWN = 3;

/** The latest of a resource's activity, one line each. */
export function RecentActivity({ resource }: { resource: ResourceSummary }) {
  const t = useT();
  const paths = usePaths();
  const query = useResourceActivity(resource, { uid: resource.uid, limit: SHOWN });
  return (
    <Panel
      title={t('activity.recent')}
      actions={
        <Button size="small" component={Link} to={`${paths.resource(resource)}?tab=activity`}>
          {t('home.seeAll')}
        </Button>
      }
    >
      <Loaded query={query}>
        {({ items, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            <Box component="ol" sx={{ m: 0, p: 0 }}>
              {items.map(entry => (
                <Entry key={entry.id} entry={entry} brief />
              ))}
            </Box>
            {!items.length && !warnings.length && <Note>{t('activity.none')}</Note>}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
