import {
  health as healths,
  type InventoryOverview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Tooltip from '@mui/material/Tooltip';
import { Fragment } from 'react';
import { Link } from 'react-router-dom';
import { healthPillStyles } from '../status/badges';
import { Panel } from '../ui/Panel';
import { TextLink } from '../ui/TextLink';
import { useUrlValues } from '../resourceList/useUrlFilter';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';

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
  const largest = Math.max(...rows.map(({ total }) => total));

  return (
    <Panel title={t(`platform.overview.by.${dimension}`)}>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'minmax(0, 2fr) 3fr auto',
          alignItems: 'center',
          gap: 1.25,
          fontSize: 14,
          maxHeight: 320,
          overflowY: 'auto',
          overflowWrap: 'anywhere',
        }}
      >
        {rows.map(({ value, total, health: counts }) => {
          const filter = { mine: 'false', environment, [dimension]: value };
          return (
            <Fragment key={value}>
              <TextLink to={paths.resources(filter)}>{labelOf(value)}</TextLink>
              <Box
                sx={{
                  display: 'flex',
                  gap: '2px',
                  height: 20,
                  width: `${(100 * total) / largest}%`,
                }}
              >
                {healths.options.map(health => {
                  const { tone } = healthPillStyles[health];
                  const title = t('platform.overview.segment', {
                    label: labelOf(value),
                    number: String(counts[health]),
                    health: t(`resources.health.${health}`),
                  });
                  return (
                    counts[health] && (
                      <Tooltip key={health} title={title} disableInteractive>
                        <Box
                          component={Link}
                          to={paths.resources({ ...filter, health })}
                          sx={{
                            flex: counts[health],
                            minWidth: 6,
                            borderRadius: '3px',
                            bgcolor:
                              tone === 'neutral'
                                ? 'text.disabled'
                                : `${tone}.main`,
                          }}
                        />
                      </Tooltip>
                    )
                  );
                })}
              </Box>
              <Box
                sx={{ textAlign: 'right', fontVariantNumeric: 'tabular-nums' }}
              >
                {total}
              </Box>
            </Fragment>
          );
        })}
      </Box>
    </Panel>
  );
}
