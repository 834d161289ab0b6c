import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { groupsOf } from './org';

/** The mock forgets which plugin asks for a user, and the permission backend answers plugins only. */
const auth = createServiceFactory({
  service: coreServices.auth,
  deps: { plugin: coreServices.pluginMetadata },
  factory({ plugin }) {
    const pluginId = plugin.getId();
    const service = mockServices.auth({ pluginId });
    const asMocked = service.getPluginRequestToken.bind(service);
    service.getPluginRequestToken = async options => {
      if (!service.isPrincipal(options.onBehalfOf, 'user'))
        return asMocked(options);
      const { userEntityRef } = options.onBehalfOf.principal;
      const actor = { subject: `plugin:${pluginId}` };
      return { token: mockCredentials.user.token(userEntityRef, { actor }) };
    };
    return service;
  },
});

/** By default, the mock takes a request without a token for a user's. */
const httpAuth = mockServices.httpAuth.factory({
  defaultCredentials: mockCredentials.none(),
});

/** Like a real identity, it lists a user's own groups and not their parents. */
const userInfo = createServiceFactory({
  service: coreServices.userInfo,
  deps: {},
  factory: () => ({
    async getUserInfo(credentials) {
      if (!mockServices.auth().isPrincipal(credentials, 'user'))
        throw new Error('Only a user has user info');
      const { userEntityRef } = credentials.principal;
      return {
        userEntityRef,
        ownershipEntityRefs: [userEntityRef, ...groupsOf(userEntityRef)],
      };
    },
  }),
});

export const identityServices = [auth, httpAuth, userInfo];

export const SERVICE_TOKEN = mockCredentials.service.token({
  onBehalfOf: mockCredentials.service('external:demo-service'),
  targetPluginId: 'crossplane-portal',
});

export async function tokenOf(user: string): Promise<string> {
  return mockCredentials.user.token(`user:default/${user}`);
}
