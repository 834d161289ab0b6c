import type { ActivityEntry } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useT } from '../translation';
import { ViewToggle } from '../ui/ViewToggle';

export const ENTRY_VIEWS = ['all', 'change', 'health', 'reveal'] as const;

export type EntryType = ActivityEntry['type'];

export function TypeToggle(props: {
  value?: EntryType;
  onChange(type?: EntryType): void;
}) {
  const t = useT();
  return (
    <ViewToggle
      label={t('activity.show')}
      views={ENTRY_VIEWS}
      labelOf={view => t(`activity.type.${view}`)}
      value={props.value ?? 'all'}
      onChange={view => props.onChange(view === 'all' ? undefined : view)}
    />
  );
}
