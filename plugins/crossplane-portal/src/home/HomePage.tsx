import Box from '@mui/material/Box';
import { Navigate, useSearchParams } from 'react-router-dom';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { Columns } from '../ui/Columns';
import { NeedsYou } from './NeedsYou';
import { QuickRequests } from './QuickRequests';
import { TeamResources } from './TeamResources';

/** A released address with one of these narrows the offerings. */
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
  const paths = usePaths();
  const [search] = useSearchParams();
  return OFFERINGS_PARAMETERS.some(name => search.has(name)) ? (
    <Navigate replace to={`${paths.offerings()}?${search}`} />
  ) : (
    <Home />
  );
}
