import {
  namespacedName,
  parseResourceKey,
  resourceKey,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Autocomplete from '@mui/material/Autocomplete';
import ListItemText from '@mui/material/ListItemText';
import TextField from '@mui/material/TextField';
import { useState } from 'react';
import { useClusterTitle } from '../api/hooks';
import { PortalProvider } from '../api/PortalProvider';
import { useResourceList } from '../api/resourceHooks';
import { HealthBadges } from '../status/badges';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import type { PickerFieldProps as Props } from './fields';

function optionLabel(key: string): string {
  const address = parseResourceKey(key);
  return address ? namespacedName(address) : key;
}

function Picker({
  formData,
  onChange,
  schema,
  uiSchema,
  idSchema,
  required,
  disabled,
  rawErrors,
}: Props) {
  const t = useT();
  const errorText = useErrorText();
  const clusterTitle = useClusterTitle();
  const [words, setWords] = useState('');
  const { cluster, offering, namespace, mine, includeReadOnly } =
    uiSchema['ui:options'] ?? {};
  const q = words.replace('/', ' ').slice(0, 200) || undefined;
  const { data, error, isPending } = useResourceList({
    cluster,
    offering,
    namespace,
    mine: mine || undefined,
    readOnly: includeReadOnly ? undefined : false,
    q,
  });
  const { items = [], totalItems = 0 } = data?.pages[0] ?? {};
  // One with no uid is only a pull request so far.
  const found = new Map(
    items.filter(({ uid }) => uid).map(item => [resourceKey(item), item]),
  );
  const more =
    totalItems > items.length &&
    t('scaffolder.pickerMore', {
      shown: String(items.length),
      total: String(totalItems),
    });

  return (
    <Autocomplete
      id={idSchema.$id}
      autoHighlight
      disabled={disabled}
      sx={{ my: 1, maxWidth: 920 }}
      value={formData ?? null}
      options={[...new Set([...found.keys(), ...(formData ? [formData] : [])])]}
      filterOptions={keys => keys.filter(key => found.has(key))}
      loading={isPending}
      noOptionsText={error ? errorText(error) : t('scaffolder.pickerEmpty')}
      getOptionLabel={optionLabel}
      onInputChange={(_, text, reason) =>
        setWords(reason === 'input' ? text : '')
      }
      onChange={(_, key) => onChange(key ?? undefined)}
      renderOption={(option, key) => {
        const resource = found.get(key);
        return (
          <li {...option} key={key}>
            <ListItemText
              primary={optionLabel(key)}
              secondary={`${resource?.offeringTitle ?? resource?.kind} · ${resource && clusterTitle(resource.cluster)}`}
            />
            {resource && <HealthBadges resource={resource} />}
          </li>
        );
      }}
      renderInput={input => (
        <TextField
          {...input}
          label={schema.title ?? t('scaffolder.pickerLabel')}
          required={required}
          error={!!error || !!rawErrors?.length}
          helperText={error ? errorText(error) : more || schema.description}
        />
      )}
    />
  );
}

export function PickerField(props: Props) {
  return (
    <PortalProvider>
      <Picker {...props} />
    </PortalProvider>
  );
}
