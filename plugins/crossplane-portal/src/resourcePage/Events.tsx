import {
  labelOf,
  type ResourceAddress,
  type ResourceEvent,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import NormalIcon from '@mui/icons-material/FiberManualRecord';
import RefreshIcon from '@mui/icons-material/Refresh';
import WarningIcon from '@mui/icons-material/Warning';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useEvents } from '../api/resourceHooks';
import { useT } from '../translation';
import { Panel } from '../ui/Panel';
import { RelativeTime } from '../ui/RelativeTime';
import { Empty, Loaded } from '../ui/states';
import { useUrlChoice } from '../ui/useUrlChoice';
import { ViewToggle } from '../ui/ViewToggle';
import { Warnings } from '../ui/Warnings';
import { EVENT_FILTERS, EVENT_VIEWS } from './milestones';

function Entry({
  type,
  reason,
  message,
  object,
  count,
  lastSeen,
}: ResourceEvent) {
  const t = useT();
  return (
    <Box
      component="li"
      sx={{
        display: 'grid',
        gridTemplateColumns: {
          xs: '92px 20px minmax(0, 1fr)',
          sm: '112px 20px minmax(0, 1fr)',
        },
        columnGap: 1.5,
      }}
    >
      <Typography variant="body2" color="text.secondary" textAlign="right">
        <RelativeTime time={lastSeen} />
      </Typography>
      <Box
        sx={{
          display: 'grid',
          gridTemplateRows: '20px 1fr',
          placeItems: 'center',
        }}
      >
        {type === 'Warning' ? (
          <WarningIcon
            color="warning"
            fontSize="small"
            titleAccess={t('resources.events.warning')}
          />
        ) : (
          <NormalIcon color="disabled" sx={{ fontSize: 14 }} />
        )}
        <Box sx={{ height: 1, borderLeft: 2, borderColor: 'divider' }} />
      </Box>
      <Box sx={{ pb: 2, overflowWrap: 'anywhere' }}>
        <Typography variant="body2" color="text.secondary">
          <Box component="strong" sx={{ color: 'text.primary' }}>
            {labelOf(reason)}
          </Box>
          {` · ${object.kind} ${object.name}`}
          {count > 1 &&
            ` · ${t('resources.events.times', { times: String(count) })}`}
        </Typography>
        <Typography variant="body2">{message}</Typography>
      </Box>
    </Box>
  );
}

export function Events({ resource }: { resource: ResourceAddress }) {
  const t = useT();
  const query = useEvents(resource);
  const [view, setView] = useUrlChoice('events', EVENT_VIEWS);
  return (
    <Panel
      title={t('resources.page.events')}
      // They are read again when the tree changes, but an event can come without such a change.
      actions={
        <Button
          size="small"
          startIcon={<RefreshIcon />}
          onClick={() => query.refetch()}
        >
          {t('resources.events.refresh')}
        </Button>
      }
    >
      <Box mb={2}>
        <ViewToggle
          label={t('activity.show')}
          views={EVENT_VIEWS}
          labelOf={one => t(`resources.events.views.${one}`)}
          value={view}
          onChange={setView}
        />
      </Box>
      <Loaded query={query}>
        {({ items, warnings }) => {
          const events = items.filter(EVENT_FILTERS[view]);
          const none =
            items.length && view !== 'all' ? (`no.${view}` as const) : 'none';
          return (
            <Stack gap={2}>
              <Warnings warnings={warnings} />
              {events.length > 0 && (
                <Box component="ol" sx={{ m: 0, p: 0 }}>
                  {events.map(event => (
                    <Entry key={event.uid} {...event} />
                  ))}
                </Box>
              )}
              {!events.length && !warnings.length && (
                <Empty
                  title={t(`resources.events.${none}`)}
                  description={t('resources.events.noneHint')}
                />
              )}
            </Stack>
          );
        }}
      </Loaded>
    </Panel>
  );
}
