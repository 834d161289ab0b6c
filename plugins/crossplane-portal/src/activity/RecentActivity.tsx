import type { ResourceSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { Link } from 'react-router-dom';
import { useResourceActivity } from '../api/changeHooks';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { Note } from '../ui/Note';
import { Panel } from '../ui/Panel';
import { Loaded } from '../ui/states';
import { Warnings } from '../ui/Warnings';
import { Entry } from './Entry';

const SHOWN = 3;

/** The latest of a resource's activity, one line each. */
export function RecentActivity({ resource }: { resource: ResourceSummary }) {
  const t = useT();
  const paths = usePaths();
  const query = useResourceActivity(resource, {
    uid: resource.uid,
    limit: SHOWN,
  });
  return (
    <Panel
      title={t('activity.recent')}
      actions={
        <Button
          size="small"
          component={Link}
          to={`${paths.resource(resource)}?tab=activity`}
        >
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
            {!items.length && !warnings.length && (
              <Note>{t('activity.none')}</Note>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
