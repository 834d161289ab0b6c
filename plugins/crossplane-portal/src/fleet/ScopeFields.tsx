import type {
  FleetResource,
  RolloutScope,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Autocomplete from '@mui/material/Autocomplete';
import TextField from '@mui/material/TextField';
import { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';

const FIELDS = {
  environments: 'environment',
  namespaces: 'namespace',
  owners: 'owner',
} as const;
export const SCOPE_KEYS = Object.keys(FIELDS) as (keyof typeof FIELDS)[];

/** Narrows a hold or a rollout. A choice is offered only where the resources differ in it. */
export function ScopeFields(props: {
  resources: FleetResource[];
  scope: RolloutScope;
  onChange(scope: RolloutScope): void;
}) {
  const { resources, scope, onChange } = props;
  const t = useT();
  return (
    <>
      {SCOPE_KEYS.map(key => {
        const values = new Set(resources.map(one => one[FIELDS[key]]));
        return (
          (values.size > 1 || scope[key]) && (
            <Autocomplete
              key={key}
              multiple
              size="small"
              options={[...values].flatMap(value => value ?? []).sort()}
              getOptionLabel={shortRef}
              value={scope[key] ?? []}
              onChange={(_, chosen) =>
                onChange({
                  ...scope,
                  [key]: chosen.length ? chosen : undefined,
                })
              }
              renderInput={input => (
                <TextField
                  {...input}
                  label={t(`fleet.scope.${key}`)}
                  placeholder={scope[key] ? undefined : t('fleet.scope.all')}
                  InputLabelProps={{ ...input.InputLabelProps, shrink: true }}
                />
              )}
            />
          )
        );
      })}
    </>
  );
}
