import { stringifyEntityRef } from '@backstage/catalog-model';
import { useApi } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import Autocomplete from '@mui/material/Autocomplete';
import TextField from '@mui/material/TextField';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useT } from '../translation';
import { DeleteOnExpiry } from './DeleteOnExpiry';
import { ExpiryField } from './ExpiryField';
import { Fold } from './Fold';
import { expiryProblem, useFormValue, type Form } from './formState';
import { LabelledInput, type InputProps } from './LabelledInput';
import { useStore } from './store';

function EntityPicker(props: {
  input: InputProps;
  kind: 'component' | 'system';
  value: string[];
  onChange(refs: string[]): void;
}) {
  const {
    input: { id, disabled, ...aria },
    kind,
  } = props;
  const t = useT();
  const catalog = useApi(catalogApiRef);
  const [term, setTerm] = useState('');
  const found = useQuery({
    queryKey: ['entities', kind, term],
    placeholderData: keepPreviousData,
    async queryFn() {
      const { items } = await catalog.queryEntities({
        filter: { kind },
        fullTextFilter: { term, fields: ['metadata.name', 'metadata.title'] },
        orderFields: { field: 'metadata.name', order: 'asc' },
        fields: ['kind', 'metadata.name', 'metadata.namespace'],
        limit: 30,
      });
      return items.map(stringifyEntityRef);
    },
  });
  return (
    <Autocomplete
      id={id}
      multiple
      autoHighlight
      filterSelectedOptions
      size="small"
      disabled={disabled}
      value={props.value}
      options={[...new Set([...props.value, ...(found.data ?? [])])]}
      filterOptions={refs => refs.filter(ref => !props.value.includes(ref))}
      loading={found.isPending}
      noOptionsText={found.error?.message ?? t('form.noEntities')}
      getOptionLabel={ref =>
        ref.replace(new RegExp(`^${kind}:(default/)?`), '')
      }
      onInputChange={(_, text) => setTerm(text)}
      onChange={(_, refs) => props.onChange(refs)}
      ChipProps={{ sx: { mb: 0 } }}
      renderInput={params => (
        <TextField
          {...params}
          error={aria['aria-invalid']}
          inputProps={{ ...params.inputProps, ...aria }}
        />
      )}
    />
  );
}

/** Optional, and about the resource's place in the organisation rather than its spec. */
export function CatalogFields({
  form,
  storedExpiry,
  mayDelete = true,
}: {
  form: Form;
  storedExpiry?: string;
  mayDelete?: boolean;
}) {
  const t = useT();
  const components = useFormValue(form, 'components');
  const system = useFormValue(form, 'system');
  const expiresAt = useFormValue(form, 'expiresAt');
  const componentsError = useStore(form, state => state.refused.components);
  const systemError = useStore(form, state => state.refused.system);
  const expiryError = useStore(
    form,
    state =>
      expiryProblem(state, storedExpiry, t) ??
      state.refused.expiresAt ??
      state.refused.onExpiry,
  );
  const filled = components.length > 0 || !!(system || expiresAt);
  const [open, setOpen] = useState(filled);
  // Pasted YAML can fill these in too.
  useEffect(() => {
    if (filled) setOpen(true);
  }, [filled]);
  if (!open && (componentsError || systemError || expiryError)) setOpen(true);

  return (
    <Fold label={t('form.catalog')} open={open} onToggle={setOpen}>
      <LabelledInput
        label={t('form.components')}
        help={t('form.componentsHelp')}
        error={componentsError}
      >
        {input => (
          <EntityPicker
            input={input}
            kind="component"
            value={components}
            onChange={refs => form.change({ components: refs })}
          />
        )}
      </LabelledInput>
      <LabelledInput
        label={t('form.system')}
        help={t('form.systemHelp')}
        error={systemError}
      >
        {input => (
          <EntityPicker
            input={input}
            kind="system"
            value={system ? [system] : []}
            onChange={refs => form.change({ system: refs.at(-1) ?? '' })}
          />
        )}
      </LabelledInput>
      <ExpiryField form={form} error={expiryError} />
      <DeleteOnExpiry form={form} mayDelete={mayDelete} />
    </Fold>
  );
}
