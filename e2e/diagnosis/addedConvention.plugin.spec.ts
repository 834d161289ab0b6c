import { createBackendModule } from '@backstage/backend-plugin-api';
import { healthExtensionPoint } from '@crossplane-portal/plugin-crossplane-portal-node';
// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- the example is no package
import { crossplanePortalModuleExampleHealth as example } from '../../examples/health/module';
import { crdOf, eventually, expect, part, test } from './Workshop';

const QUEUE = { apiVersion: 'messaging.example.org/v1', kind: 'Queue' };

test("the example module's convention judges a kind of the adopter's own, live", async ({
  cluster,
  extraPlugin,
  scratch,
  workshop,
}) => {
  await cluster.apply(crdOf(QUEUE));
  await cluster.untilServed(QUEUE);
  await scratch.grant(['messaging.example.org'], ['get', 'list', 'watch']);
  const { portal } = await extraPlugin({ features: [example] });
  const team = portal.as('team-a-dev');
  const listedHealth = async name =>
    (await team.listResources({ query: { name } })).items[0]?.health;

  const queue = part(QUEUE, { spec: { password: 'open-sesame' } });
  const { params, name } = await workshop.build([queue]);
  await eventually(() => listedHealth(name)).toBe('ready');
  const stateIs = (node, client = team) =>
    workshop.untilNodes(params, { [queue.metadata.name]: node }, client);
  await stateIs({ state: 'pending' });

  await workshop.report(queue, {
    state: 'Rejected',
    detail: 'The broker refuses open-sesame',
  });
  await eventually(() => listedHealth(name)).toBe('degraded');
  const { cause } = await team.getResource({ params });
  expect(cause).toMatchObject({
    object: { kind: 'Queue' },
    detail: 'The broker refuses [redacted]',
  });
  // Without the module, the same object passes for ready.
  await workshop.until(params, { health: 'ready' });
  await stateIs({ state: 'ready' }, workshop.team);

  await workshop.report(queue, { state: 'Active' });
  await stateIs({ state: 'ready' });
  await eventually(() => listedHealth(name)).toBe('ready');
});

test('two conventions for one kind stop the start, which names the kind', async ({
  extraPlugin,
}) => {
  const rival = createBackendModule({
    pluginId: 'crossplane-portal',
    moduleId: 'rival',
    register: env =>
      env.registerInit({
        deps: { health: healthExtensionPoint },
        init: async ({ health }) =>
          health.addConvention({
            group: 'messaging.example.org',
            kind: 'Queue',
            judge: () => undefined,
          }),
      }),
  });
  await expect(extraPlugin({ features: [example, rival] })).rejects.toThrow(
    'Two health conventions were added for Queue.messaging.example.org',
  );
});
