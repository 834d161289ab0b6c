import {
  offeringTitleOf,
  resourceKey,
  type ResourceAddress,
  type ResourceDetail,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { useMonthlyText } from '../cost/CostChange';
import { usePaths } from '../routes/usePaths';
import { useColumnFacts } from '../settings/useColumnFacts';
import { useT } from '../translation';
import { EntityLink } from '../ui/EntityLink';
import { Facts } from '../ui/Facts';
import { RelativeTime } from '../ui/RelativeTime';
import { TextLink } from '../ui/TextLink';

export function ResourceLinks({ to }: { to: ResourceAddress[] }) {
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

/** What a resource costs, whose it is and how old. Its settings are not among these. */
export function ResourceFacts(props: {
  summary: ResourceSummary;
  detail?: ResourceDetail;
}) {
  const { summary, detail } = props;
  const { expiresAt } = summary;
  const { cost, requestedBy, columns = [] } = detail ?? {};
  const t = useT();
  const paths = usePaths();
  const monthly = useMonthlyText();
  const factsOf = useColumnFacts(summary);

  return (
    <Facts
      facts={[
        [
          t('resources.field.offering'),
          <TextLink to={paths.offering(summary)}>
            {offeringTitleOf(summary)}
          </TextLink>,
        ],
        ...factsOf(
          columns.filter(({ path, value }) => !path && value !== undefined),
        ),
        [t('cost.title'), cost && monthly(cost.monthly, cost.currency)],
        [t('resources.field.owner'), <EntityLink to={summary.owner} />],
        [
          t('resources.field.requestedBy'),
          requestedBy && <EntityLink to={requestedBy} />,
        ],
        [
          t('resources.field.created'),
          <RelativeTime time={summary.createdAt} />,
        ],
        [
          t('resources.field.expires'),
          expiresAt && <RelativeTime time={expiresAt} />,
        ],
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
  );
}
