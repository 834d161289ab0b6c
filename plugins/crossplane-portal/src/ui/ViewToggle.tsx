import ToggleButton from '@mui/material/ToggleButton';
import ToggleButtonGroup from '@mui/material/ToggleButtonGroup';

/** Switches between a few views of the same thing. */
export function ViewToggle<View extends string>(props: {
  label: string;
  views: readonly View[];
  labelOf(view: View): string;
  value: View;
  onChange(view: View): void;
}) {
  return (
    <ToggleButtonGroup
      exclusive
      size="small"
      color="primary"
      aria-label={props.label}
      value={props.value}
      onChange={(_, view: View | null) => view && props.onChange(view)}
    >
      {props.views.map(view => (
        <ToggleButton key={view} value={view}>
          {props.labelOf(view)}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
