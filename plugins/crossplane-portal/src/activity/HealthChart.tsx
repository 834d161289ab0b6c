import type {
  Health,
  ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import { useResourceActivity } from '../api/changeHooks';
import { healthPillStyles } from '../status/badges';
import { useT } from '../translation';
import { Note } from '../ui/Note';
import { Panel } from '../ui/Panel';
import { fillOf, Pill } from '../ui/Pill';
import { Loaded, Loading } from '../ui/states';
import { spanText, timeText } from '../ui/timeText';
import { healthSpans } from './healthSpans';

const DAYS = 7;

/** A resource's health over the last days, as one band. */
export function HealthChart({ resource }: { resource: ResourceDetail }) {
  const t = useT();
  const query = useResourceActivity(resource, {
    uid: resource.uid,
    type: 'health',
  });
  const now = query.dataUpdatedAt;
  return (
    <Panel title={t('activity.chart.title')}>
      <Loaded query={query} loading={<Loading rows={1} height={96} />}>
        {({ items }) => {
          const spans = healthSpans(
            resource,
            items.filter(entry => entry.type === 'health'),
            {
              earliest: now - DAYS * 86_400_000,
              now,
              isWhole: !query.hasNextPage,
            },
          );
          const timeOf = (time: number) =>
            timeText(new Date(time).toISOString());
          const totals = new Map<Health, number>();
          for (const { health, from, to } of spans)
            totals.set(health, (totals.get(health) ?? 0) + to - from);
          return (
            <Stack gap={1}>
              <Stack
                aria-hidden
                direction="row"
                gap="2px"
                height={28}
                overflow="hidden"
              >
                {spans.map(({ health, from, to }, index) => (
                  <Box
                    key={index}
                    title={`${t(`resources.health.${health}`)}: ${timeOf(from)} – ${timeOf(to)}`}
                    sx={{
                      flex: Math.max(to - from, 1),
                      minWidth: 3,
                      borderRadius: '3px',
                      bgcolor: fillOf(healthPillStyles[health].tone),
                    }}
                  />
                ))}
              </Stack>
              <Stack direction="row" justifyContent="space-between">
                <Note>{timeOf(spans[0].from)}</Note>
                <Note>{t('activity.chart.now')}</Note>
              </Stack>
              <Stack
                direction="row"
                flexWrap="wrap"
                alignItems="center"
                gap={1}
              >
                {[...totals].map(([health, total]) => (
                  <Pill key={health} outlined {...healthPillStyles[health]}>
                    {t(`resources.health.${health}`)}: {spanText(total)}
                  </Pill>
                ))}
                <Note>{t('activity.chart.hint', { days: String(DAYS) })}</Note>
              </Stack>
            </Stack>
          );
        }}
      </Loaded>
    </Panel>
  );
}
