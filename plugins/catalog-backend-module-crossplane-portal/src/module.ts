import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  catalogProcessingExtensionPoint,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import {
  createPortalClient,
  PLUGIN_ID,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { ClusterEntityProvider } from './ClusterEntityProvider';
import {
  crossplanePortalCatalogExtensionPoint,
  type EntityTransformer,
} from './extensionPoint';
import { readConfig } from './config/readConfig';
import { openDatabase } from './store/database';

/** Adds an entity provider for each of the portal's clusters. @public */
export const catalogModuleCrossplanePortal = createBackendModule({
  pluginId: 'catalog',
  moduleId: PLUGIN_ID,
  register(env) {
    const transformers: EntityTransformer[] = [];
    env.registerExtensionPoint(crossplanePortalCatalogExtensionPoint, {
      addTransformer: transformer => void transformers.push(transformer),
    });

    env.registerInit({
      deps: {
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        processing: catalogProcessingExtensionPoint,
        database: coreServices.database,
        discovery: coreServices.discovery,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        rootConfig: coreServices.rootConfig,
      },
      async init({
        auth,
        catalog,
        processing,
        database,
        discovery,
        lifecycle,
        logger,
        rootConfig,
      }) {
        const config = readConfig(rootConfig);
        const db = await openDatabase(database);
        const client = createPortalClient({
          baseUrl: () => discovery.getBaseUrl(PLUGIN_ID),
          token: async () => {
            const { token } = await auth.getPluginRequestToken({
              onBehalfOf: await auth.getOwnServiceCredentials(),
              targetPluginId: PLUGIN_ID,
            });
            return token;
          },
        });

        for (const cluster of config.clusters) {
          const provider = new ClusterEntityProvider({
            cluster,
            config,
            client,
            catalog,
            auth,
            db,
            transformers,
            logger: logger.child({ module: PLUGIN_ID, cluster }),
          });
          processing.addEntityProvider(provider);
          lifecycle.addShutdownHook(() => provider.stop());
        }
      },
    });
  },
});
