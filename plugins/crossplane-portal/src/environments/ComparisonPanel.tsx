import type {
  Comparison,
  Difference,
  ResourceAddress,
  ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { addressOf } from '../api/resourceHooks';
import { ReviewDialog } from '../changes/ReviewDialog';
import { useShowChange } from '../changes/useShowChange';
import { useFieldLabel, useFieldSchema } from '../settings/fieldLabel';
import { Value } from '../settings/Value';
import { useT } from '../translation';
import { DataTable } from '../ui/DataTable';
import { Note } from '../ui/Note';
import { Panel } from '../ui/Panel';
import { Loaded } from '../ui/states';

/** The stream says nothing of the counterpart's settings, so a page that is in view asks again. */
export const REFRESH_MS = 10_000;

interface Sides {
  source: ResourceDetail;
  counterpart: ResourceAddress & { environment: string };
}

const placeOf = ({ cluster, namespace, name }: ResourceAddress) => ({
  cluster,
  namespace,
  name,
});

/** With its values, so that a tick does not carry over to a difference that has moved. */
const keyOf = ({ path, before, after }: Difference) =>
  JSON.stringify([path, before, after]);

function PromoteDialog(
  props: Sides & { uid?: string; chosen: Difference[]; onClose(): void },
) {
  const { source, counterpart, uid, chosen } = props;
  const { name, environment } = counterpart;
  const t = useT();
  const client = usePortalClient();
  const differences = chosen.map(({ path, before, after }) => ({
    path,
    before,
    after,
  }));
  return (
    <ReviewDialog
      resource={counterpart}
      text={{
        title: t('environments.promoteTitle', { name, environment }),
        confirm: t('environments.promoteConfirm'),
        refused: t('environments.refused'),
        nothing: t('environments.same'),
      }}
      values={JSON.stringify(differences)}
      send={({ reason, ...call }) =>
        client.promoteToResource({
          ...call,
          params: addressOf(counterpart),
          body: { uid, from: placeOf(source), differences, reason },
        })
      }
      onDone={useShowChange()}
      onClose={props.onClose}
    />
  );
}

function Differences(props: Sides & Comparison) {
  const { source, counterpart, differences, allowed, uid } = props;
  const { environment } = counterpart;
  const t = useT();
  const labelAt = useFieldLabel(source);
  const schemaHere = useFieldSchema(source);
  const schemaThere = useFieldSchema(counterpart);
  const [ticked, setTicked] = useState<string[]>([]);
  const [promoting, setPromoting] = useState<{
    uid?: string;
    chosen: Difference[];
  }>();
  const chosen = differences.filter(one => ticked.includes(keyOf(one)));

  function settingOf(difference: Difference) {
    const { path, withheld } = difference;
    const key = keyOf(difference);
    return withheld || !allowed ? (
      <>
        {labelAt(path)}
        {withheld && <Note>{t(`environments.withheld.${withheld}`)}</Note>}
      </>
    ) : (
      <FormControlLabel
        label={labelAt(path)}
        slotProps={{ typography: { variant: 'body2' } }}
        control={
          <Checkbox
            size="small"
            color="primary"
            checked={ticked.includes(key)}
            onChange={(_, on) =>
              setTicked(on ? [...ticked, key] : ticked.filter(k => k !== key))
            }
          />
        }
      />
    );
  }

  return (
    <>
      {differences.length ? (
        <DataTable
          stacked
          label={t('environments.differences')}
          columns={[
            t('environments.setting'),
            t('environments.here'),
            t('environments.there', { environment }),
          ]}
          rows={differences.map(one => ({
            key: keyOf(one),
            cells: [
              settingOf(one),
              <Value value={one.after} schema={schemaHere(one.path)} />,
              <Value value={one.before} schema={schemaThere(one.path)} />,
            ],
          }))}
        />
      ) : (
        <Note>{t('environments.same')}</Note>
      )}
      {differences.some(({ withheld }) => !withheld) && (
        <Box mt={2}>
          {allowed ? (
            <Button
              variant="contained"
              disabled={!chosen.length}
              onClick={() => setPromoting({ uid, chosen })}
            >
              {t('environments.promote', { environment })}
            </Button>
          ) : (
            <Note>{t('environments.notAllowed')}</Note>
          )}
        </Box>
      )}
      {promoting && (
        <PromoteDialog
          {...props}
          {...promoting}
          onClose={() => setPromoting(undefined)}
        />
      )}
    </>
  );
}

/** The settings in which a counterpart differs, to choose from and promote. */
export function ComparisonPanel(props: Sides) {
  const { source, counterpart } = props;
  const { name, environment } = counterpart;
  const t = useT();
  const client = usePortalClient();
  const other = placeOf(counterpart);
  const query = useQuery({
    queryKey: [...queryKeys.resource(source), 'comparison', other],
    queryFn: ({ signal }) =>
      client.compareResource({
        params: addressOf(source),
        query: other,
        signal,
      }),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  return (
    <Panel title={t('environments.comparedWith', { name, environment })}>
      <Loaded query={query}>
        {comparison =>
          comparison.uid ? (
            <Differences {...props} {...comparison} />
          ) : (
            <Note>{t('environments.gone', { name })}</Note>
          )
        }
      </Loaded>
    </Panel>
  );
}
