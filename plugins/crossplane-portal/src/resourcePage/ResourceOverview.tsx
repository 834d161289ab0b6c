import type {
  JsonObject,
  ResourceDetail,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { RecentActivity } from '../activity/RecentActivity';
import { ConnectionCard } from '../connection/ConnectionCard';
import { useOfferingSchema } from '../settings/fieldLabel';
import { Settings } from '../settings/Settings';
import { useT } from '../translation';
import { Columns } from '../ui/Columns';
import { EntityLink, EntityLinks } from '../ui/EntityLink';
import { Facts, type Fact } from '../ui/Facts';
import { Note } from '../ui/Note';
import { Panel } from '../ui/Panel';
import { Loading } from '../ui/states';
import { ResourceFacts, ResourceLinks } from './ResourceFacts';
import { useServices } from './useServices';

interface Props {
  summary: ResourceSummary;
  detail?: ResourceDetail;
}

function Users({ summary, detail }: Props) {
  const { references, parent, system } = summary;
  const { services, isWhole } = useServices(summary);
  const usedBy = detail?.usedBy;
  const t = useT();
  const facts: Fact[] = [
    [
      t('form.service'),
      services.length ? <EntityLinks to={services} /> : undefined,
    ],
    [t('resources.field.components'), usedBy && <ResourceLinks to={usedBy} />],
    [t('resources.field.parent'), parent && <ResourceLinks to={[parent]} />],
    [
      t('resources.field.references'),
      references && <ResourceLinks to={references} />,
    ],
    [t('resources.field.system'), system && <EntityLink to={system} />],
  ];
  return (
    <Panel title={t('resources.page.users')}>
      <Stack gap={1.5}>
        {!services.length && (
          <Note>
            {t(`resources.page.${isWhole ? 'noService' : 'namesNoService'}`)}
          </Note>
        )}
        {facts.some(([, value]) => value) && <Facts facts={facts} />}
      </Stack>
    </Panel>
  );
}

function OwnSettings({ resource }: { resource: ResourceDetail }) {
  const t = useT();
  const { data, isPending } = useOfferingSchema(resource);
  return (
    <Panel title={t('changes.diff.title')}>
      {isPending ? (
        <Loading />
      ) : (
        <Settings spec={resource.spec} schema={data} />
      )}
    </Panel>
  );
}

/** What its status holds beside the conditions, such as an address. */
function Reported({ status }: { status: JsonObject }) {
  const t = useT();
  const {
    crossplane: _machinery,
    connectionDetails: _published,
    ...own
  } = status;
  return Object.keys(own).length ? (
    <Panel title={t('resources.page.reported')}>
      <Settings spec={own} />
    </Panel>
  ) : null;
}

export function ResourceOverview(props: Props) {
  const { detail } = props;
  const t = useT();
  const facts = (
    <Panel title={t('resources.page.details')}>
      <ResourceFacts {...props} />
    </Panel>
  );
  if (!detail)
    return (
      <Columns>
        {facts}
        <Users {...props} />
      </Columns>
    );
  return (
    <Columns aside>
      <Stack gap={2}>
        {detail.uid && <ConnectionCard resource={detail} />}
        <OwnSettings resource={detail} />
        <Reported status={detail.status} />
      </Stack>
      <Stack gap={2}>
        {facts}
        <Users {...props} />
        {detail.uid && <RecentActivity resource={detail} />}
      </Stack>
    </Columns>
  );
}
