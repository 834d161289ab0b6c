import type { ActivityEntry } from '@crossplane-portal/plugin-crossplane-portal-common';
import ToggleButton from '@mui/material/ToggleButton';
import ToggleButtonGroup from '@mui/material/ToggleButtonGroup';
import { useT } from '../translation';

export type EntryType = ActivityEntry['type'];

const choices = ['all', 'change', 'health', 'reveal'] as const;

export function TypeToggle(props: {
  value?: EntryType;
  onChange(type?: EntryType): void;
}) {
  const t = useT();
  return (
    <ToggleButtonGroup
      exclusive
      size="small"
      color="primary"
      aria-label={t('activity.show')}
      value={props.value ?? 'all'}
      onChange={(_, next: EntryType | 'all' | null) =>
        next && props.onChange(next === 'all' ? undefined : next)
      }
    >
      {choices.map(choice => (
        <ToggleButton key={choice} value={choice}>
          {t(`activity.type.${choice}`)}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
