import FormControlLabel from '@mui/material/FormControlLabel';
import NativeSelect from '@mui/material/NativeSelect';
import OutlinedInput, {
  type OutlinedInputProps,
} from '@mui/material/OutlinedInput';
import Radio from '@mui/material/Radio';
import RadioGroup from '@mui/material/RadioGroup';
import type { InputProps } from './LabelledInput';

export interface Option {
  value: string;
  label: string;
  disabled?: boolean;
}

interface ChoiceProps {
  input: InputProps;
  options: Option[];
  value: string;
  onChange(value: string): void;
}

export function TextInput({
  input: { id, disabled, ...aria },
  inputProps,
  sx,
  ...props
}: OutlinedInputProps & { input: InputProps }) {
  return (
    <OutlinedInput
      id={id}
      size="small"
      fullWidth
      autoComplete="off"
      disabled={disabled}
      error={aria['aria-invalid']}
      inputProps={{ spellCheck: false, ...aria, ...inputProps }}
      // A placeholder tells the default, so it has to be as legible as other text.
      sx={[
        { '& ::placeholder': { color: 'text.secondary', opacity: 1 } },
        // A locked value must not pass for a placeholder.
        disabled === true && {
          bgcolor: 'action.hover',
          '& .Mui-disabled': {
            WebkitTextFillColor: 'currentColor',
            color: 'text.primary',
          },
        },
        ...[sx ?? {}].flat(),
      ]}
      {...props}
    />
  );
}

export function SelectInput({ input, options, value, onChange }: ChoiceProps) {
  const { id, disabled, ...aria } = input;
  return (
    <NativeSelect
      value={value}
      onChange={event => onChange(event.target.value)}
      disabled={disabled}
      error={aria['aria-invalid']}
      input={<OutlinedInput size="small" fullWidth />}
      inputProps={{ id, ...aria }}
      sx={value === '' ? { color: 'text.secondary' } : undefined}
    >
      {options.map(option => (
        <option
          key={option.value}
          value={option.value}
          disabled={option.disabled}
        >
          {option.label}
        </option>
      ))}
    </NativeSelect>
  );
}

export function RadioInput({ input, options, value, onChange }: ChoiceProps) {
  const { disabled, ...aria } = input;
  return (
    <RadioGroup
      row
      {...aria}
      aria-labelledby={`${input.id}-label`}
      value={value}
      onChange={(_, chosen) => onChange(chosen)}
    >
      {options.map(option => (
        <FormControlLabel
          key={option.value}
          value={option.value}
          label={option.label}
          disabled={disabled}
          control={<Radio size="small" color="primary" />}
        />
      ))}
    </RadioGroup>
  );
}
