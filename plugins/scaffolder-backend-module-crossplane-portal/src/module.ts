import {
  coreServices,
  createBackendModule,
  type BackstageCredentials,
} from '@backstage/backend-plugin-api';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import {
  createPortalClient,
  pageLinks,
  PLUGIN_ID,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { createAction } from './actions/create';
import { deleteAction } from './actions/delete';
import { manifestAction } from './actions/manifest';
import { runAction } from './actions/runAction';
import { updateAction } from './actions/update';
import { waitAction } from './actions/wait';
import type { PortalAccess } from './portalAccess';

/** Adds the `crossplane-portal:resource:*` actions. @public */
export const scaffolderModuleCrossplanePortal = createBackendModule({
  pluginId: 'scaffolder',
  moduleId: PLUGIN_ID,
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        scaffolder: scaffolderActionsExtensionPoint,
      },
      async init({ auth, config, discovery, scaffolder }) {
        const clientFor = (credentials: () => Promise<BackstageCredentials>) =>
          createPortalClient({
            baseUrl: () => discovery.getBaseUrl(PLUGIN_ID),
            token: async () =>
              (
                await auth.getPluginRequestToken({
                  onBehalfOf: await credentials(),
                  targetPluginId: PLUGIN_ID,
                })
              ).token,
          });
        const portal: PortalAccess = {
          asInitiator: ctx => clientFor(() => ctx.getInitiatorCredentials()),
          asService: clientFor(() => auth.getOwnServiceCredentials()),
          links: pageLinks(config),
        };
        scaffolder.addActions(
          createAction(portal),
          waitAction(portal),
          updateAction(portal),
          runAction(portal),
          deleteAction(portal),
          manifestAction(portal),
        );
      },
    });
  },
});
