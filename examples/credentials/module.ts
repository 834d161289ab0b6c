import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { credentialExtensionPoint } from '@crossplane-portal/plugin-crossplane-portal-node';
import { clientCredentials } from './clientCredentials';

/** Add it to the backend that runs Crossplane Portal, and set `credentialProvider: oidc-client` on a cluster. */
export const crossplanePortalModuleExampleCredentials = createBackendModule({
  pluginId: 'crossplane-portal',
  moduleId: 'example-credentials',
  register(env) {
    env.registerInit({
      deps: {
        config: coreServices.rootConfig,
        credentials: credentialExtensionPoint,
      },
      async init({ config, credentials }) {
        credentials.addProvider(
          'oidc-client',
          clientCredentials({
            tokenUrl: config.getString('clusterLogin.tokenUrl'),
            clientId: config.getString('clusterLogin.clientId'),
            clientSecret: config.getString('clusterLogin.clientSecret'),
          }),
        );
      },
    });
  },
});
