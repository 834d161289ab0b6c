import {
  formatPath,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ReactNode } from 'react';
import { LabelledInput, type InputProps } from '../LabelledInput';
import { Badges } from './Badges';
import { useMessage, type FieldProps } from './context';
import { EmptiedAction } from './EmptiedAction';
import { FieldMenu, type MenuAction } from './FieldMenu';

/** A value as one line of text. */
export function valueAsLine(value: JsonValue | undefined): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

/** The label, help, error and menu around the input of one field. */
export function FieldFrame({
  children,
  error,
  more,
  ...props
}: FieldProps & {
  error?: string;
  more?: MenuAction[];
  children(input: InputProps): ReactNode;
}) {
  const message = useMessage(props.path);
  const inRow = !!props.rowActions;
  return (
    <LabelledInput
      path={formatPath(props.path)}
      label={props.label}
      hideLabel={inRow}
      required={props.required}
      disabled={props.locked}
      help={inRow ? undefined : props.field.schema.description}
      error={error ?? message}
      badges={<Badges {...props} />}
      remedy={<EmptiedAction {...props} />}
      actions={<FieldMenu {...props} more={more} />}
    >
      {children}
    </LabelledInput>
  );
}
