import type { OfferingSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import MuiLink from '@mui/material/Link';
import Paper from '@mui/material/Paper';
import Typography from '@mui/material/Typography';
import { Link } from 'react-router-dom';
import { useCaller, useClusters, useOfferings } from '../api/hooks';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { cardGrid, coveringLink, linkedCard } from '../ui/cards';
import { moneyText } from '../ui/money';
import { Note } from '../ui/Note';
import { OfferingIcon } from '../ui/OfferingIcon';
import { PageHeading } from '../ui/PageHeading';
import { Loaded, Loading } from '../ui/states';

const MAX_TILES = 8;
const TILE_HEIGHT = 60;

function Tile({ offering }: { offering: OfferingSummary }) {
  const { cluster, name, title, defaultCost: cost } = offering;
  const t = useT();
  const paths = usePaths();
  const clusters = useClusters().data ?? [];
  const notes = [
    clusters.length > 1 && clusters.find(one => one.name === cluster)?.title,
    cost && t('home.about', { amount: moneyText(cost.monthly, cost.currency) }),
  ].filter(Boolean);
  return (
    <Paper
      component="li"
      variant="outlined"
      sx={{
        ...linkedCard,
        display: 'flex',
        alignItems: 'center',
        gap: 1.5,
        px: 1.5,
        py: 1,
        minHeight: { sm: TILE_HEIGHT },
      }}
    >
      <OfferingIcon icon={offering.icon} kind={offering.kind} />
      <Box minWidth={0}>
        <Typography variant="body2" fontWeight={700}>
          <MuiLink
            {...coveringLink}
            component={Link}
            to={paths.request({ cluster, offering: name })}
            aria-label={t('offerings.requestNamed', { title })}
          >
            {title}
          </MuiLink>
        </Typography>
        <Typography variant="caption" component="p" color="text.secondary">
          {notes.join(' · ')}
        </Typography>
      </Box>
    </Paper>
  );
}

function NoneOpen() {
  const t = useT();
  const caller = useCaller().data;
  return (
    <>
      {t('home.noneOpen')}{' '}
      {caller?.groups.length === 0 && t('home.noTeam', { user: caller.ref })}
    </>
  );
}

/** The offerings that the reader can request, each one click from its form. */
export function QuickRequests() {
  const t = useT();
  const paths = usePaths();
  const query = useOfferings();
  return (
    <Box mb={3}>
      <PageHeading
        title={t('offerings.title')}
        actions={
          <Button component={Link} to={paths.offerings()}>
            {t('home.allOfferings')}
          </Button>
        }
      />
      <Loaded query={query} loading={<Loading rows={1} height={TILE_HEIGHT} />}>
        {({ items, clusters }) => {
          const open = items
            .filter(one => one.canCreate && !one.hidden && !one.problem)
            .slice(0, MAX_TILES);
          if (!open.length)
            return (
              <Note>
                {clusters.every(({ offerings }) => offerings) ? (
                  <NoneOpen />
                ) : (
                  `${t('offerings.unknown')}. ${t('offerings.unknownHelp')}`
                )}
              </Note>
            );
          return (
            <Box component="ul" sx={{ ...cardGrid(240), gap: 1.5, m: 0, p: 0 }}>
              {open.map(one => (
                <Tile key={`${one.cluster}/${one.name}`} offering={one} />
              ))}
            </Box>
          );
        }}
      </Loaded>
    </Box>
  );
}
