import { createBackend } from '@backstage/backend-defaults';
import { dynamicPluginsFeatureLoader } from '@backstage/backend-dynamic-feature-service';
import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';

const backend = createBackend();

backend.add(dynamicPluginsFeatureLoader);
backend.add(import('@backstage/plugin-auth-backend'));
backend.add(import('@backstage/plugin-auth-backend-module-guest-provider'));
backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(
  import('@backstage/plugin-catalog-backend-module-scaffolder-entity-model'),
);
backend.add(import('@backstage/plugin-scaffolder-backend'));

// The log hides this token only if the loader has found the schema that calls it a secret.
backend.add(
  createBackendPlugin({
    pluginId: 'careless',
    register: env =>
      env.registerInit({
        deps: { logger: coreServices.logger },
        init: async ({ logger }) =>
          logger.info(`The token is ${process.env.CLUSTER_TOKEN}.`),
      }),
  }),
);

backend.start();
