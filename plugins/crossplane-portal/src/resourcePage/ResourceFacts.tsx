import {
  labelOf,
  NO_NAMESPACE,
  resourceKey,
  type ResourceAddress,
  type ResourceDetail,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { useClusterTitle } from '../api/hooks';
import { useMonthlyText } from '../cost/CostChange';
import { RelativeTime } from '../ui/RelativeTime';
import { EntityLink, EntityLinks } from '../ui/EntityLink';
import { Facts, type Fact } from '../ui/Facts';
import { TextLink } from '../ui/TextLink';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { valueText } from '../ui/valueText';

export function columnFacts(detail?: ResourceDetail): Fact[] {
  return (detail?.columns ?? []).map(({ name, description, value }) => [
    // Printer columns are mostly named in capitals, for kubectl.
    name === name.toUpperCase() ? labelOf(name.toLowerCase()) : name,
    <span title={description}>{valueText(value)}</span>,
  ]);
}

function ResourceLinks({ to }: { to: ResourceAddress[] }) {
  const paths = usePaths();
  return (
    <Stack direction="row" flexWrap="wrap" columnGap={1.5}>
      {to.map(address => (
        <TextLink key={resourceKey(address)} to={paths.resource(address)}>
          {address.name}
        </TextLink>
      ))}
    </Stack>
  );
}

export function ResourceFacts(props: {
  summary: ResourceSummary;
  detail?: ResourceDetail;
  more?: Fact[];
}) {
  const { summary, detail, more = [] } = props;
  const { parent, references, components, system, expiresAt, namespace } =
    summary;
  const { name: composition, pinned } = detail?.composition ?? {};
  const known = detail?.composition.revisions.find(
    ({ name }) => name === detail.composition.revision,
  );
  const revision = known
    ? String(known.revision)
    : detail?.composition.revision;
  const t = useT();
  const paths = usePaths();
  const clusterTitle = useClusterTitle();
  const monthly = useMonthlyText();
  const { cost, usedBy } = detail ?? {};

  return (
    <Facts
      facts={[
        [t('resources.field.offering'), summary.kind],
        [t('resources.field.cluster'), clusterTitle(summary.cluster)],
        [
          t('resources.field.namespace'),
          namespace === NO_NAMESPACE ? t('resources.clusterScoped') : namespace,
        ],
        [t('environments.title'), summary.environment],
        ...columnFacts(detail),
        [t('cost.title'), cost && monthly(cost.monthly, cost.currency)],
        [t('resources.field.owner'), <EntityLink to={summary.owner} />],
        [
          t('resources.field.references'),
          references && <ResourceLinks to={references} />,
        ],
        [
          t('resources.field.parent'),
          parent && (
            <TextLink to={paths.resource(parent)}>{parent.name}</TextLink>
          ),
        ],
        [
          t('resources.field.components'),
          components.length || usedBy ? (
            <>
              <EntityLinks to={components} />
              {usedBy && <ResourceLinks to={usedBy} />}
            </>
          ) : undefined,
        ],
        [t('resources.field.system'), system && <EntityLink to={system} />],
        [
          t('resources.field.requestedBy'),
          detail?.requestedBy && <EntityLink to={detail.requestedBy} />,
        ],
        [
          t('resources.field.created'),
          <RelativeTime time={summary.createdAt} />,
        ],
        [
          t('resources.field.expires'),
          expiresAt && <RelativeTime time={expiresAt} />,
        ],
        [t('resources.field.composition'), composition],
        [
          t('resources.field.revision'),
          revision && pinned ? t('resources.pinned', { revision }) : revision,
        ],
        ...more,
      ]}
    />
  );
}
