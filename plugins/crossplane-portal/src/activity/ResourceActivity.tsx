import type {
  ResourceAddress,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import { useState } from 'react';
import { isWithheld, useResourceActivity } from '../api/changeHooks';
import { useT } from '../translation';
import { Panel } from '../ui/Panel';
import { ActivityList, NoActivity } from './ActivityList';
import { TypeToggle, type EntryType } from './TypeToggle';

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
    </Panel></Stack>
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
