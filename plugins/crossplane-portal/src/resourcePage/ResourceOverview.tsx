import type {
  ResourceDetail,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { ConnectionCard } from '../connection/ConnectionCard';
import { Columns } from '../ui/Columns';
import { Facts } from '../ui/Facts';
import { Panel } from '../ui/Panel';
import { useT } from '../translation';
import { Conditions } from '../status/Conditions';
import { leavesOf } from '../ui/valueText';
import { EntityLink } from '../ui/EntityLink';
import { ResourceFacts } from './ResourceFacts';

function Fields({
  title,
  fields,
}: {
  title: string;
  fields: [string, string][];
}) {
  return fields.length ? (
    <Panel title={title}>
      <Facts facts={fields} />
    </Panel>
  ) : null;
}

export function ResourceOverview(props: {
  summary: ResourceSummary;
  detail?: ResourceDetail;
}) {
  const { summary, detail } = props;
  const t = useT();
  const { crossplane: _machinery, ...spec } = detail?.spec ?? {};
  return (
    <Columns>
      <Stack gap={2}>
        <Panel title={t('resources.page.details')}>
          <ResourceFacts
            {...props}
            more={[
              [
                t('resources.field.catalog'),
                summary.uid ? (
                  <EntityLink to={summary.entityRef}>
                    {t('resources.inCatalog')}
                  </EntityLink>
                ) : undefined,
              ],
            ]}
          />
        </Panel>
        <Fields title={t('resources.page.spec')} fields={leavesOf(spec)} />
      </Stack>
      {detail?.uid && (
        <Stack gap={2}>
          <ConnectionCard resource={detail} />
          <Panel title={t('resources.conditions.title')}>
            <Conditions conditions={detail.conditions} />
          </Panel>
          <Fields
            title={t('resources.page.status')}
            fields={leavesOf(detail.status)}
          />
        </Stack>
      )}
    </Columns>
  );
}
