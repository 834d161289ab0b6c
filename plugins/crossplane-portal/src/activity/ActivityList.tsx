import type { ActivityEntry } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import type { Pages } from '../api/changeHooks';
import { useT } from '../translation';
import { Empty } from '../ui/states';
import { Entry } from './Entry';
import { PagedList } from './PagedList';

export function NoActivity({ narrowed }: { narrowed: boolean }) {
  const t = useT();
  return narrowed ? (
    <Empty title={t('activity.noMatch')} />
  ) : (
    <Empty title={t('activity.none')} description={t('activity.noneHint')} />
  );
}

export function ActivityList<Item extends ActivityEntry>(props: {
  query: Pages<Item>;
  empty: ReactNode;
  /** Says which resource each entry is about. */
  placed?: boolean;
}) {
  return (
    <PagedList query={props.query} empty={props.empty}>
      {entries => (
        <Box component="ol" sx={{ m: 0, p: 0 }}>
          {entries.map(entry => (
            <Entry key={entry.id} entry={entry} placed={props.placed} />
          ))}
        </Box>
      )}
    </PagedList>
  );
}
