import Box from '@mui/material/Box';
import Tab from '@mui/material/Tab';
import { lazy, Suspense } from 'react';
import { Link, Route, Routes, useLocation } from 'react-router-dom';
import { useCaller } from '../api/hooks';
import { PortalProvider } from '../api/PortalProvider';
import { useT } from '../translation';
import { ClusterNotices } from '../status/ClusterNotices';
import { Empty, Loading } from '../ui/states';
import { TabBar } from '../ui/TabBar';
import { usePaths } from '../routes/usePaths';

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

function PageTabs() {
  const t = useT();
  const paths = usePaths();
  const { pathname } = useLocation();
  const isPlatformTeam = Boolean(useCaller().data?.platformClusters.length);
  const sections = [
    { to: paths.offerings(), label: t('shell.offerings') },
    { to: paths.resources(), label: t('shell.resources') },
    { to: paths.approvals(), label: t('changes.inbox.title') },
    ...(isPlatformTeam
      ? [{ to: paths.platform(), label: t('platform.title') }]
      : []),
  ];
  const current = sections.find(({ to }) => pathname.startsWith(to));
  // A change is reached from several sections, and belongs to none.
  const showsChange = pathname.startsWith(paths.change(''));
  return (
    <TabBar
      variant="scrollable"
      scrollButtons={false}
      value={!showsChange && (current ?? sections[0]).to}
      aria-label={t('shell.title')}
      sx={{ mb: 3 }}
    >
      {sections.map(({ to, label }) => (
        <Tab key={to} component={Link} to={to} value={to} label={label} />
      ))}
    </TabBar>
  );
}

export function Router() {
  const t = useT();
  return (
    <PortalProvider>
      <Box
        data-plugin="crossplane-portal"
        sx={{ gridArea: 'pageContent', minWidth: 0, px: 2.5, pb: 3 }}
      >
        <PageTabs />
        <ClusterNotices />
        <Suspense fallback={<Loading />}>
          <Routes>
            <Route path="resources" element={<ResourcesPage />} />
            <Route
              path="resources/:cluster/:offering/:namespace/:name"
              element={<ResourcePage />}
            />
            <Route index element={<OfferingsPage />} />
            <Route path="offerings" element={<OfferingsPage />} />
            <Route
              path="offerings/:cluster/:offering"
              element={<RequestPage />}
            />
            <Route
              path="resources/:cluster/:offering/:namespace/:name/edit"
              element={<EditPage />}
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
