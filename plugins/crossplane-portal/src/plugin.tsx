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

const api = ApiBlueprint.make({ params: define => define(portalApiFactory) });

const page = PageBlueprint.make({
  params: {
    path: '/infrastructure',
    routeRef: rootRouteRef,
    title: crossplanePortalTranslationRef('shell.title'),
    icon: <LayersIcon fontSize="inherit" />,
    loader: () => import('./shell/AppPage').then(m => <m.AppPage />),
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
    title: crossplanePortalTranslationRef('shell.title'),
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
