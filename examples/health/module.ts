import { createBackendModule } from '@backstage/backend-plugin-api';
import { healthExtensionPoint } from '@crossplane-portal/plugin-crossplane-portal-node';
import { queueConvention } from './queue';

/** Add it to the backend that runs Crossplane Portal. */
export const crossplanePortalModuleExampleHealth = createBackendModule({
  pluginId: 'crossplane-portal',
  moduleId: 'example-health',
  register(env) {
    env.registerInit({
      deps: { health: healthExtensionPoint },
      async init({ health }) {
        health.addConvention(queueConvention);
      },
    });
  },
});
