import Box from '@mui/material/Box';
import { useSearchParams } from 'react-router-dom';
import { OfferingsPage } from '../offerings/OfferingsPage';
import { useT } from '../translation';
import { Columns } from '../ui/Columns';
import { NeedsYou } from './NeedsYou';
import { QuickRequests } from './QuickRequests';
import { TeamResources } from './TeamResources';

/** These once narrowed the offerings at this address, and still do. */
const OFFERINGS_PARAMETERS = ['q', 'category', 'component'];

function Home() {
  const t = useT();
  return (
    <>
      <QuickRequests />
      <Columns aside>
        {/* First on a phone, and beside the resources on a wide screen. */}
        <Box order={{ md: 2 }} minWidth={0}>
          <NeedsYou />
        </Box>
        <TeamResources title={t('home.resources')} />
      </Columns>
    </>
  );
}

export function HomePage() {
  const [search] = useSearchParams();
  return OFFERINGS_PARAMETERS.some(name => search.has(name)) ? (
    <OfferingsPage />
  ) : (
    <Home />
  );
}
