import { stringifyEntityRef } from '@backstage/catalog-model';
import { useApi } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import Autocomplete from '@mui/material/Autocomplete';
import TextField from '@mui/material/TextField';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useT } from '../translation';
import type { InputProps } from './LabelledInput';

/** Chooses catalog entities of one kind. */
export function EntityPicker(props: {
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
