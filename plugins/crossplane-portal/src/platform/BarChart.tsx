import {
  health as healths,
  type InventoryOverview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Tooltip from '@mui/material/Tooltip';
import { Link } from 'react-router-dom';
import { useUrlValues } from '../resourceList/useUrlFilter';
import { usePaths } from '../routes/usePaths';
import { healthPillStyles } from '../status/badges';
import { useT } from '../translation';
import { Bars } from '../ui/Bars';
import { Panel } from '../ui/Panel';
import { fillOf } from '../ui/Pill';
import { TextLink } from '../ui/TextLink';

type Dimension = keyof InventoryOverview['by'];

/** One bar for each value, split by health. Each label and each part leads to its resources. */
export function BarChart(props: {
  dimension: Dimension;
  rows: InventoryOverview['by'][Dimension];
  labelOf: (value: string) => string;
}) {
  const { dimension, rows, labelOf } = props;
  const t = useT();
  const paths = usePaths();
  const environment = useUrlValues().values('environment');

  return (
    <Panel title={t(`platform.overview.by.${dimension}`)}>
      <Bars
        rows={rows.map(({ value, total, health: counts }) => {
          const filter = { mine: 'false', environment, [dimension]: value };
          return {
            key: value,
            label: (
              <TextLink to={paths.resources(filter)}>{labelOf(value)}</TextLink>
            ),
            size: total,
            text: String(total),
            parts: healths.options
              .filter(health => counts[health])
              .map(health => (
                <Tooltip
                  key={health}
                  disableInteractive
                  title={t('platform.overview.segment', {
                    label: labelOf(value),
                    number: String(counts[health]),
                    health: t(`resources.health.${health}`),
                  })}
                >
                  <Box
                    component={Link}
                    to={paths.resources({ ...filter, health })}
                    sx={{
                      flex: counts[health],
                      minWidth: 6,
                      borderRadius: '3px',
                      bgcolor: fillOf(healthPillStyles[health].tone),
                    }}
                  />
                </Tooltip>
              )),
          };
        })}
      />
    </Panel>
  );
}
