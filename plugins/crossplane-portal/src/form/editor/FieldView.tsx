import {
  isNamedAsSecret,
  referencedOffering,
  sameValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { memo, type ComponentType } from 'react';
import { SECRET_INPUT } from '../secretInputs';
import { widgetOf, type FormWidgetProps } from '../widgets';
import { ChoiceField } from './ChoiceField';
import {
  useEditor,
  useEditorState,
  useValue,
  type FieldProps,
} from './context';
import { FieldFrame } from './FieldFrame';
import { ListItems } from './ListItems';
import { MapRows } from './MapRows';
import { Members } from './Members';
import { NumberField } from './NumberField';
import { ReferenceField } from './ReferenceField';
import { SecretField } from './SecretField';
import { Section } from './Section';
import { StringField } from './StringField';
import { YamlField } from './YamlField';

function WidgetField({
  Widget,
  ...props
}: FieldProps & { Widget: ComponentType<FormWidgetProps> }) {
  const editor = useEditor();
  const value = useValue(props);
  return (
    <FieldFrame {...props}>
      {input => (
        <Widget
          schema={props.field.schema}
          value={value}
          inputProps={input}
          onChange={next => editor.write(props.path, next)}
        />
      )}
    </FieldFrame>
  );
}

function TextField(props: FieldProps) {
  const { field, path } = props;
  const editor = useEditor();
  const namedAsSecret = useEditorState(() =>
    isNamedAsSecret(field.key, editor.read(path.slice(0, -1)), field.schema),
  );
  return <StringField {...props} masked={field.sensitive || namedAsSecret} />;
}

function AnyField(props: FieldProps) {
  const { field } = props;
  const Widget = widgetOf(field, useEditor().widgets);
  if (Widget) return <WidgetField {...props} Widget={Widget} />;
  if (field.widget === SECRET_INPUT) return <SecretField {...props} />;
  const offering = !field.sensitive && referencedOffering(field.schema);
  if (offering) return <ReferenceField {...props} offering={offering} />;
  switch (field.widget === 'yaml' ? 'free' : field.kind) {
    case 'string':
      return <TextField {...props} />;
    case 'number':
    case 'intOrString':
      return <NumberField {...props} />;
    case 'enum':
    case 'boolean':
      return <ChoiceField {...props} />;
    case 'free':
      return <YamlField {...props} />;
    default: {
      const element = field.kind === 'object' ? undefined : field.element();
      const Elements = field.kind === 'map' ? MapRows : ListItems;
      return (
        <Section {...props}>
          {element ? (
            <Elements {...props} element={element} />
          ) : (
            <Members {...props} />
          )}
        </Section>
      );
    }
  }
}

/** Any field. Each follows its own value, so its parent's renders need not reach it. */
export const FieldView = memo(
  AnyField,
  (a, b) =>
    a.field === b.field &&
    a.label === b.label &&
    a.required === b.required &&
    a.locked === b.locked &&
    a.rowActions === b.rowActions &&
    sameValue([...a.path], [...b.path]),
);
