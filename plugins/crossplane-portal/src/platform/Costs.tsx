import {
  annotations,
  type CostTotals,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useClusterTitle, useOfferings } from '../api/hooks';
import { ExportCosts } from '../cost/ExportCosts';
import { useCosts, useTotalText } from '../cost/totals';
import { useUrlValues } from '../resourceList/useUrlFilter';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { Bars } from '../ui/Bars';
import { shortRef } from '../ui/entityRefs';
import { moneyText } from '../ui/money';
import { Panel } from '../ui/Panel';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { EnvironmentFilter } from './EnvironmentFilter';
import { Gaps, TablePanel } from './TablePanel';

/** The dearest. The table has all. */
const CHARTED_TEAMS = 10;

function Sums(props: {
  totals: CostTotals;
  dimension: keyof CostTotals['by'];
  labelOf(value: string): string;
}) {
  const { totals, dimension, labelOf } = props;
  const t = useT();
  const paths = usePaths();
  const environment = useUrlValues().values('environment');
  return (
    <TablePanel
      title={t(`cost.by.${dimension}`)}
      items={totals.by[dimension]}
      none={t('platform.overview.empty')}
      columns={{
        [t(`cost.column.${dimension}`)]: ({ value }) => (
          <TextLink
            to={paths.resources({
              [dimension]: value,
              environment,
              mine: 'false',
            })}
          >
            {labelOf(value)}
          </TextLink>
        ),
        [t('cost.column.monthly')]: ({ monthly, unpriced }) => {
          if (monthly !== undefined) return moneyText(monthly, totals.currency);
          return unpriced ? t('cost.unknown') : '—';
        },
        [t('cost.column.priced')]: ({ priced }) => priced,
        [t('cost.column.unpriced')]: ({ unpriced }) => unpriced,
        [t('cost.column.included')]: ({ included }) => included,
      }}
    />
  );
}

function TeamChart({ totals }: { totals: CostTotals }) {
  const t = useT();
  return (
    <Box role="figure" aria-label={t('cost.chart')} width={1}>
      <Bars
        rows={totals.by.owner
          .flatMap(({ value, monthly }) =>
            monthly === undefined
              ? []
              : {
                  key: value,
                  label: <span>{shortRef(value)}</span>,
                  size: monthly,
                  text: moneyText(monthly, totals.currency),
                },
          )
          .slice(0, CHARTED_TEAMS)}
      />
    </Box>
  );
}

/** The estimated cost of everything, on all clusters. */
export function Costs() {
  const t = useT();
  const clusterTitle = useClusterTitle();
  const totalText = useTotalText();
  const offerings = useOfferings().data?.items;
  const offeringTitle = (value: string) =>
    offerings?.find(({ name }) => name === value)?.title ?? value;

  const filter = useUrlValues().read(['environment'], []);

  return (
    <>
      <EnvironmentFilter />
      <Loaded query={useCosts(filter)}>
        {totals => (
          <>
            <Panel title={t('cost.title')}>
              <Stack gap={1.5} alignItems="flex-start">
                <Typography fontWeight={700}>{totalText(totals)}</Typography>
                <Typography
                  variant="body2"
                  color="text.secondary"
                  sx={{ overflowWrap: 'anywhere' }}
                >
                  {totals.priced || totals.gaps.length || filter.environment
                    ? t('cost.help')
                    : t('cost.none', { annotation: annotations.monthlyCost })}
                </Typography>
                <TeamChart totals={totals} />
                <Gaps gaps={totals.gaps} />
                <ExportCosts filter={filter} />
              </Stack>
            </Panel>
            {totals.priced > 0 && (
              <>
                <Sums totals={totals} dimension="owner" labelOf={shortRef} />
                <Sums
                  totals={totals}
                  dimension="offering"
                  labelOf={offeringTitle}
                />
                <Sums
                  totals={totals}
                  dimension="cluster"
                  labelOf={clusterTitle}
                />
              </>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
