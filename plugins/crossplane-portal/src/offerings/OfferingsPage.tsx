import type {
  ClusterStatus,
  OfferingSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import SearchIcon from '@mui/icons-material/Search';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Chip from '@mui/material/Chip';
import OutlinedInput from '@mui/material/OutlinedInput';
import Stack from '@mui/material/Stack';
import { useSearchParams } from 'react-router-dom';
import { useOfferings } from '../api/hooks';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { cardGrid } from '../ui/cards';
import { Notice } from '../ui/Notice';
import { PageHeading } from '../ui/PageHeading';
import { Empty, Loaded } from '../ui/states';
import { OfferingCard } from './OfferingCard';

function hasWords(texts: (string | undefined)[], query: string): boolean {
  const text = texts.join(' ').toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every(word => text.includes(word));
}

const usableFirst = (a: OfferingSummary, b: OfferingSummary) =>
  +!!a.problem - +!!b.problem ||
  +b.canCreate - +a.canCreate ||
  a.title.localeCompare(b.title);

function Offerings(props: {
  items: OfferingSummary[];
  clusters: ClusterStatus[];
}) {
  const { clusters } = props;
  const t = useT();
  const paths = usePaths();
  const [search, setSearch] = useSearchParams();
  const query = search.get('q') ?? '';
  const category = search.get('category') ?? '';
  const components = search.getAll('component');

  function filter(change: { q?: string; category?: string; component?: '' }) {
    const kept = [...search].filter(([name]) => !(name in change));
    const changed = Object.entries(change).filter(([, value]) => value);
    setSearch([...kept, ...changed], { replace: true });
  }

  const listed = props.items.filter(({ hidden }) => !hidden);
  if (listed.length === 0) {
    return clusters.every(({ offerings }) => offerings) ? (
      <Empty
        title={t('offerings.none')}
        description={t('offerings.nonePublished')}
      />
    ) : (
      <Empty
        title={t('offerings.unknown')}
        description={t('offerings.unknownHelp')}
      />
    );
  }

  const categoryOf = (offering: OfferingSummary) =>
    offering.category ?? t('offerings.uncategorised');
  const categories = [...new Set(listed.map(categoryOf))].sort();
  const clusterTitleOf = (offering: OfferingSummary) =>
    clusters.length > 1
      ? clusters.find(({ name }) => name === offering.cluster)?.title
      : undefined;
  const matches = (o: OfferingSummary) =>
    hasWords(
      [
        o.title,
        o.kind,
        o.name,
        o.description,
        categoryOf(o),
        clusterTitleOf(o),
      ],
      query,
    );
  const shown = listed
    .filter(o => matches(o) && (!category || categoryOf(o) === category))
    .sort(usableFirst);

  return (
    <>
      {components.length > 0 && (
        <Notice
          severity="info"
          sx={{ mb: 2 }}
          action={
            <Button
              color="inherit"
              size="small"
              onClick={() => filter({ component: '' })}
            >
              {t('offerings.unlink')}
            </Button>
          }
        >
          {t('offerings.forComponent', {
            names: components
              .map(ref => ref.replace(/^component:(default\/)?/i, ''))
              .join(', '),
          })}
        </Notice>
      )}
      <Stack direction="row" flexWrap="wrap" alignItems="center" gap={2} mb={3}>
        <OutlinedInput
          size="small"
          type="search"
          value={query}
          placeholder={t('offerings.search')}
          inputProps={{ 'aria-label': t('offerings.search') }}
          startAdornment={
            <SearchIcon color="action" fontSize="small" sx={{ mr: 1 }} />
          }
          onChange={event => filter({ q: event.target.value })}
          sx={{ width: 340, maxWidth: '100%', bgcolor: 'background.paper' }}
        />
        {categories.length > 1 && (
          <Stack
            role="group"
            aria-label={t('offerings.categories')}
            direction="row"
            flexWrap="wrap"
            gap={1}
          >
            {['', ...categories].map(name => (
              <Chip
                key={name}
                label={name || t('offerings.all')}
                aria-pressed={name === category}
                color={name === category ? 'primary' : 'default'}
                onClick={() => filter({ category: name })}
                sx={{
                  m: 0,
                  ...(name === category && {
                    '& .MuiChip-label': { color: 'primary.contrastText' },
                  }),
                }}
              />
            ))}
          </Stack>
        )}
      </Stack>
      {shown.length === 0 && (
        <Empty
          title={t('offerings.noMatch')}
          action={
            <Button onClick={() => filter({ q: '', category: '' })}>
              {t('offerings.clear')}
            </Button>
          }
        />
      )}
      <Box sx={cardGrid(300)}>
        {shown.map(offering => (
          <OfferingCard
            key={`${offering.cluster}/${offering.name}`}
            offering={offering}
            requestPath={paths.request(
              { cluster: offering.cluster, offering: offering.name },
              { component: components },
            )}
            pagePath={paths.offering(
              { cluster: offering.cluster, offering: offering.name },
              { component: components },
            )}
            clusterTitle={clusterTitleOf(offering)}
          />
        ))}
      </Box>
    </>
  );
}

export function OfferingsPage() {
  const t = useT();
  return (
    <>
      <PageHeading
        title={t('shell.offerings')}
        subtitle={t('offerings.subtitle')}
      />
      <Loaded query={useOfferings()}>{data => <Offerings {...data} />}</Loaded>
    </>
  );
}
