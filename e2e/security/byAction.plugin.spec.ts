import { createBackendModule } from '@backstage/backend-plugin-api';
import {
  AuthorizeResult,
  isResourcePermission,
} from '@backstage/plugin-permission-common';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import { expect, plantedPassword } from '../harness';
import { statusOf, test, untilListed, widgetWithSecret } from './widgets';

let grants: string[] = [];

/** Matches as the community RBAC plugin does: a name or a resource type, with the action or else `use`. */
const policyByAction = createBackendModule({
  pluginId: 'permission',
  moduleId: 'by-action',
  register(env) {
    env.registerInit({
      deps: { policy: policyExtensionPoint },
      async init({ policy }) {
        policy.setPolicy({
          async handle({ permission }) {
            const action = permission.attributes.action ?? 'use';
            const granted = [
              permission.name,
              isResourcePermission(permission) && permission.resourceType,
            ].some(object => grants.includes(`${object}, ${action}`));
            return {
              result: granted ? AuthorizeResult.ALLOW : AuthorizeResult.DENY,
            };
          },
        });
      },
    });
  },
});

test('a policy that grants by action gives neither reveal nor the platform view with read', async ({
  extraPlugin,
  cluster,
  widgets,
}) => {
  const read = 'crossplane-portal-resource, read';
  grants = [read];
  const { portal, stop } = await extraPlugin({ policy: policyByAction });
  const { params, secret } = await widgetWithSecret(
    cluster,
    widgets,
    'team-a',
    {
      password: plantedPassword(),
    },
  );
  await untilListed(portal, params);
  const admin = portal.as('platform-admin');
  function statusesWith(...granted: string[]) {
    grants = granted;
    return Promise.all(
      [
        admin.getResource({ params }),
        admin.revealConnection({ params, body: { secret } }),
        admin.getPlatform({ params: { cluster: 'local' } }),
      ].map(statusOf),
    );
  }

  const reveal = 'crossplane-portal.connection.reveal, use';
  const platform = 'crossplane-portal.platform.read, use';
  expect(await statusesWith(read)).toEqual([200, 403, 403]);
  expect(await statusesWith(read, reveal)).toEqual([200, 200, 403]);
  expect(await statusesWith(read, platform)).toEqual([200, 403, 200]);
  expect(await statusesWith(reveal)).toEqual([403, 403, 403]);
  await stop();
});
