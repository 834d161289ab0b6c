import Box from '@mui/material/Box';
import { lazy, Suspense } from 'react';
import { Route, Routes } from 'react-router-dom';
import { PortalProvider } from '../api/PortalProvider';
import { ClusterNotices } from '../status/ClusterNotices';
import { useT } from '../translation';
import { Empty, PageLoading } from '../ui/states';
import { Navigation } from './Navigation';

const ResourcesPage = lazy(() =>
  import('../resourceList/ResourcesPage').then(m => ({
    default: m.ResourcesPage,
  })),
);
const ResourcePage = lazy(() =>
  import('../resourcePage/ResourcePage').then(m => ({
    default: m.ResourcePage,
  })),
);
const OfferingsPage = lazy(async () => ({
  default: (await import('../offerings/OfferingsPage')).OfferingsPage,
}));
const RequestPage = lazy(async () => ({
  default: (await import('../form/RequestPage')).RequestPage,
}));
const EditPage = lazy(async () => ({
  default: (await import('../form/EditPage')).EditPage,
}));
const ChangePage = lazy(async () => ({
  default: (await import('../changes/ChangePage')).ChangePage,
}));
const ApprovalsPage = lazy(async () => ({
  default: (await import('../activity/ApprovalsPage')).ApprovalsPage,
}));
const FleetPage = lazy(async () => ({
  default: (await import('../fleet/FleetPage')).FleetPage,
}));
const PlatformPage = lazy(async () => ({
  default: (await import('../platform/PlatformPage')).PlatformPage,
}));
const OfferingPage = lazy(async () => ({
  default: (await import('../offerings/OfferingPage')).OfferingPage,
}));
const HomePage = lazy(async () => ({
  default: (await import('../home/HomePage')).HomePage,
}));

export function Router() {
  const t = useT();
  return (
    <PortalProvider>
      <Box
        data-plugin="crossplane-portal"
        sx={{
          gridArea: 'pageContent',
          minWidth: 0,
          px: { xs: 1.5, sm: 2.5 },
          pb: 3,
        }}
      >
        <Routes>
          <Route path="*" element={<Navigation />} />
        </Routes>
        <ClusterNotices />
        <Suspense fallback={<PageLoading />}>
          <Routes>
            <Route path="resources" element={<ResourcesPage />} />
            <Route
              path="resources/:cluster/:offering/:namespace/:name"
              element={<ResourcePage />}
            />
            <Route index element={<HomePage />} />
            <Route path="offerings" element={<OfferingsPage />} />
            <Route
              path="offerings/:cluster/:offering"
              element={<RequestPage />}
            />
            <Route
              path="resources/:cluster/:offering/:namespace/:name/edit"
              element={<EditPage />}
            />
            <Route
              path="offerings/:cluster/:offering/about"
              element={<OfferingPage />}
            />
            <Route path="approvals" element={<ApprovalsPage />} />
            <Route path="changes/:id" element={<ChangePage />} />
            <Route path="platform/:page?" element={<PlatformPage />} />
            <Route
              path="platform/offerings/:cluster/:offering/:jobs?/:id?"
              element={<FleetPage />}
            />
            <Route path="*" element={<Empty title={t('shell.noSuchPage')} />} />
          </Routes>
        </Suspense>
      </Box>
    </PortalProvider>
  );
}
