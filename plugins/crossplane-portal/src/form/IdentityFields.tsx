import type { OfferingDetail } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import {
  compositionProblem,
  nameProblem,
  namespaceProblem,
  useFormValue,
  type Form,
} from './formState';
import { SelectInput, TextInput, type Option } from './inputs';
import { LabelledInput } from './LabelledInput';
import { namespaceField, namespaceLabel } from './placeFacts';
import { QuotaNote } from './QuotaNote';
import { useStore } from './store';

interface Props {
  form: Form;
  offering: OfferingDetail;
  /** For an offering that the cluster need not have. */
  withoutQuota?: boolean;
}

function Name({ form, offering }: Props) {
  const t = useT();
  const errorText = useErrorText();
  const name = useFormValue(form, 'name');
  const error = useStore(form, state => {
    // A hyphen at the end is most likely a name that is still being typed.
    const due = state.attempted || /[^-.\s]\s*$/.test(state.name);
    return (
      (due && nameProblem(state, offering, errorText)) || state.refused.name
    );
  });
  return (
    <LabelledInput
      label={t('form.name')}
      required
      help={t('form.nameFixed')}
      error={error}
    >
      {input => (
        <TextInput
          input={input}
          value={name}
          onChange={event => form.change({ name: event.target.value })}
          onBlur={() =>
            name !== name.trim() && form.change({ name: name.trim() })
          }
        />
      )}
    </LabelledInput>
  );
}

function Picker(props: {
  form: Form;
  field: 'namespace' | 'version' | 'composition';
  label?: string;
  options: Option[];
  required?: boolean;
  help?: string;
  error?: string;
}) {
  const { form, field, options, error, ...labelled } = props;
  const t = useT();
  const value = useFormValue(form, field);
  const refusal = useStore(form, state => state.refused[field]);
  // A link or pasted YAML can name something that is not on offer.
  const known = options.some(option => option.value === value);
  const other = { value, label: value || t('form.field.choose') };
  return (
    <LabelledInput
      {...labelled}
      label={props.label ?? t(`form.${field}`)}
      error={error ?? refusal}
    >
      {input => (
        <SelectInput
          input={input}
          value={value}
          options={known ? options : [other, ...options]}
          onChange={next => form.change({ [field]: next })}
        />
      )}
    </LabelledInput>
  );
}

function Namespace({ form, offering, withoutQuota }: Props) {
  const t = useT();
  const namespace = useFormValue(form, 'namespace');
  const error = useStore(form, state =>
    state.attempted || state.namespace
      ? namespaceProblem(state, offering, t)
      : undefined,
  );
  return (
    <Box sx={{ minWidth: 0 }}>
      <Picker
        form={form}
        field="namespace"
        required
        label={t(namespaceField(offering))}
        help={t(
          offering.environments ? 'form.environmentHelp' : 'form.namespaceHelp',
        )}
        error={error}
        options={offering.namespaces.map(value => ({
          value,
          label: namespaceLabel(value, offering),
        }))}
      />
      {!withoutQuota && offering.namespaces.includes(namespace) && (
        <QuotaNote offering={offering} namespace={namespace} />
      )}
    </Box>
  );
}

function Composition({ form, offering }: Props) {
  const { compositions } = offering;
  const t = useT();
  const value = useFormValue(form, 'composition');
  const error = useStore(form, state => compositionProblem(state, offering, t));
  if (!value && !error && compositions.length < 2) return null;
  const defaultComposition = compositions.find(c => c.default || c.enforced);
  const shown = value
    ? compositions.find(({ name }) => name === value)
    : defaultComposition;
  const none = defaultComposition
    ? t('form.field.default', {
        value: defaultComposition.title ?? defaultComposition.name,
      })
    : t('form.compositionAny');
  return (
    <Picker
      form={form}
      field="composition"
      error={error}
      help={shown?.description ?? t('form.compositionHelp')}
      options={[
        { value: '', label: none },
        ...compositions.map(({ name, title = name, problem }) => ({
          value: name,
          label: problem
            ? t('form.compositionUnavailable', { name: title, problem })
            : title,
          disabled: !!problem,
        })),
      ]}
    />
  );
}

/** How a new resource is built, where there is a choice. */
export function BuildFields(props: Props) {
  const { form, offering } = props;
  const t = useT();
  return (
    <>
      {offering.versions.length > 1 && (
        <Picker
          form={form}
          field="version"
          options={offering.versions.map(({ name, deprecated }) => ({
            value: name,
            label: deprecated
              ? t('form.versionDeprecated', { version: name })
              : name,
          }))}
        />
      )}
      <Composition {...props} />
    </>
  );
}

/** What a new resource is called and where it goes. `children` follow in the same grid. */
export function IdentityFields(props: Props & { children?: ReactNode }) {
  return (
    <Box
      sx={{
        display: 'grid',
        columnGap: 1,
        rowGap: 2,
        gridTemplateColumns: 'repeat(auto-fit, minmax(min(220px, 100%), 1fr))',
      }}
    >
      <Name {...props} />
      {props.offering.namespaced && <Namespace {...props} />}
      {props.children}
    </Box>
  );
}
