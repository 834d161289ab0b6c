import type { TreeObject } from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { healthPillStyles } from '../status/badges';
import { pathText, valueText } from '../ui/valueText';
import { DataTable } from '../ui/DataTable';
import { Facts } from '../ui/Facts';
import { Panel } from '../ui/Panel';
import { Pill } from '../ui/Pill';
import { useT } from '../translation';

/** What a managed resource asks of its provider, beside what the provider found. */
export function Drift({
  externalName,
  managementPolicies,
  fields,
}: NonNullable<TreeObject['managed']>) {
  const t = useT();
  const drifted = fields.filter(field => field.drifted);
  const rows = [...drifted, ...fields.filter(field => !field.drifted)].map(
    field => ({
      key: JSON.stringify(field.path),
      cells: [
        <>
          {pathText(field.path)}{' '}
          {field.drifted && (
            <Pill {...healthPillStyles.degraded}>
              {t('tree.drift.differs')}
            </Pill>
          )}
        </>,
        valueText(field.desired),
        valueText(field.observed),
      ],
    }),
  );

  return (
    <Panel
      title={t('tree.drift.title')}
      actions={
        drifted.length ? (
          <Pill {...healthPillStyles.degraded}>
            {t('tree.drift.count', { count: drifted.length })}
          </Pill>
        ) : (
          fields.some(field => field.observed !== undefined) && (
            <Pill {...healthPillStyles.ready}>{t('tree.drift.none')}</Pill>
          )
        )
      }
    >
      <Stack gap={2}>
        <Facts
          facts={[
            [t('tree.externalName'), externalName],
            [
              t('tree.policies'),
              managementPolicies.join(', ') || t('tree.noPolicies'),
            ],
          ]}
        />
        {rows.length > 0 && (
          <DataTable
            label={t('tree.drift.title')}
            columns={[
              t('tree.drift.field'),
              t('tree.drift.desired'),
              t('tree.drift.observed'),
            ]}
            rows={rows}
          />
        )}
      </Stack>
    </Panel>
  );
}
