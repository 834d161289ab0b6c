import {
  createComponentExtension,
  createPlugin,
  createRoutableExtension,
} from '@backstage/core-plugin-api';
import { portalApiFactory } from '../api/apiRef';
import { rootRouteRef, routes } from '../routes';

/** The plugin for the legacy frontend system. @public */
export const crossplanePortalPlugin = createPlugin({
  id: 'crossplane-portal',
  apis: [portalApiFactory],
  routes,
});

/** Offerings, forms and resources. Mount it at `/infrastructure`. @public */
export const InfrastructurePage = crossplanePortalPlugin.provide(
  createRoutableExtension({
    name: 'InfrastructurePage',
    mountPoint: rootRouteRef,
    component: () => import('../shell/LegacyPage').then(m => m.LegacyPage),
  }),
);

/** A resource's live health. For entities that pass {@link isCrossplaneResource}. @public */
export const EntityResourceStatusCard = crossplanePortalPlugin.provide(
  createComponentExtension({
    name: 'EntityResourceStatusCard',
    component: {
      lazy: () => import('../entity/StatusCard').then(m => m.StatusCard),
    },
  }),
);

/** A resource's credentials. For entities that pass {@link isCrossplaneResource}. @public */
export const EntityResourceConnectionCard = crossplanePortalPlugin.provide(
  createComponentExtension({
    name: 'EntityResourceConnectionCard',
    component: {
      lazy: () =>
        import('../entity/CredentialsCard').then(m => m.CredentialsCard),
    },
  }),
);

/** The resources that a component uses or a group owns, as a tab of its page. @public */
export const EntityInfrastructureContent = crossplanePortalPlugin.provide(
  createComponentExtension({
    name: 'EntityInfrastructureContent',
    component: {
      lazy: () =>
        import('../entity/InfrastructureTab').then(m => m.InfrastructureTab),
    },
  }),
);
