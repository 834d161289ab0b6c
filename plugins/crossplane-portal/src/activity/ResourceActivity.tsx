import type {
  ResourceAddress,
  ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import { isWithheld, useResourceActivity } from '../api/changeHooks';
import { useT } from '../translation';
import { Panel } from '../ui/Panel';
import { useUrlChoice } from '../ui/useUrlChoice';
import { ActivityList, NoActivity } from './ActivityList';
import { HealthChart } from './HealthChart';
import { ENTRY_VIEWS, TypeToggle } from './TypeToggle';

export function ResourceActivity({ resource }: { resource: ResourceDetail }) {
  const t = useT();
  const [view, setView] = useUrlChoice('type', ENTRY_VIEWS);
  const type = view === 'all' ? undefined : view;
  const query = useResourceActivity(resource, { uid: resource.uid, type });
  return (
    <Stack gap={2}>
      <HealthChart resource={resource} />
      <Panel title={t('activity.title')}>
        <Box mb={1}>
          <TypeToggle value={type} onChange={next => setView(next ?? 'all')} />
        </Box>
        <ActivityList query={query} empty={<NoActivity narrowed={!!type} />} />
      </Panel>
    </Stack>
  );
}

/** What is on record where the cluster shows no resource: a deleted one's history, or a request for a new one. */
export function ActivityOfName({ address }: { address: ResourceAddress }) {
  const t = useT();
  const query = useResourceActivity(address, {});
  const { data, error } = query;
  if (error ? isWithheld(error) : !data?.items.length) return null;
  return (
    <Box mt={2}>
      <Panel title={t('activity.past')}>
        <ActivityList query={query} empty={null} />
      </Panel>
    </Box>
  );
}
