/*
 * This file, and all that it imports statically, is in the portal's first load. So pages, cards and
 * fields are reached only through `import()`. `legacy/` offers the same to the legacy system.
 */

import {
  ApiBlueprint,
  createFrontendPlugin,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import LayersIcon from '@mui/icons-material/LayersOutlined';
import { portalApiFactory } from './api/apiRef';
import { isCrossplaneResource } from './entity/isCrossplaneResource';
import { rootRouteRef, routes } from './routes';
import { formFieldExtensions } from './scaffolder/extensions';
import { crossplanePortalTranslationRef } from './translation';
import { shellMessages } from './translation/shell';

// Older releases of Backstage take only a string as a title, and their refs cannot be called.
const title =
  typeof crossplanePortalTranslationRef === 'function'
    ? crossplanePortalTranslationRef('shell.title')
    : shellMessages.title;

const api = ApiBlueprint.make({ params: define => define(portalApiFactory) });

const page = PageBlueprint.make({
  params: {
    path: '/infrastructure',
    routeRef: rootRouteRef,
    title,
    icon: <LayersIcon fontSize="inherit" />,
    // Backstage's adapter for React Router needs frontend-plugin-api 1.0. Every release gives a page that router.
    loader: () => import('./shell/Router').then(m => <m.Router />),
  },
});

const statusCard = EntityCardBlueprint.make({
  name: 'status',
  params: {
    filter: isCrossplaneResource,
    loader: () => import('./entity/StatusCard').then(m => <m.StatusCard />),
  },
});

const connectionCard = EntityCardBlueprint.make({
  name: 'connection',
  params: {
    filter: isCrossplaneResource,
    loader: () =>
      import('./entity/CredentialsCard').then(m => <m.CredentialsCard />),
  },
});

const infrastructureTab = EntityContentBlueprint.make({
  name: 'infrastructure',
  params: {
    path: '/infrastructure',
    title,
    filter: { kind: { $in: ['component', 'group'] } },
    loader: () =>
      import('./entity/InfrastructureTab').then(m => <m.InfrastructureTab />),
  },
});

/** The plugin for the new frontend system. @public */
export default createFrontendPlugin({
  pluginId: 'crossplane-portal',
  routes,
  extensions: [
    api,
    page,
    statusCard,
    connectionCard,
    infrastructureTab,
    ...formFieldExtensions,
  ],
});
