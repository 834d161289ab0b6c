import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import { createHiddenOfferingsDecider } from '@crossplane-portal/plugin-crossplane-portal-backend';
import { decide } from './decide';

/** Add it to your backend in place of the allow-all policy, or call `decide` from the policy that you have. */
export const permissionModuleExamplePolicy = createBackendModule({
  pluginId: 'permission',
  moduleId: 'example-policy',
  register(env) {
    env.registerInit({
      deps: {
        policy: policyExtensionPoint,
        userInfo: coreServices.userInfo,
        auth: coreServices.auth,
        discovery: coreServices.discovery,
        logger: coreServices.logger,
      },
      async init({ policy, userInfo, ...services }) {
        const withoutHiddenOfferings = createHiddenOfferingsDecider(services);
        policy.setPolicy({
          async handle({ permission }, user) {
            // An offering that a team may not see has no template or entities for them either.
            if (user && permission.name === 'catalog.entity.read')
              return withoutHiddenOfferings(user.credentials);
            const info = user && (await userInfo.getUserInfo(user.credentials));
            return decide(permission, info?.ownershipEntityRefs ?? []);
          },
        });
      },
    });
  },
});
