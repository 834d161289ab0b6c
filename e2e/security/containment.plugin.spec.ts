/* What one team, one caller or one XRD gets wrong stays with them. */
import { createBackendModule } from '@backstage/backend-plugin-api';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import {
  permissions,
  PLUGIN_ID,
  RESOURCE_TYPE,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { readFileSync } from 'node:fs';
import { waitFor } from 'sandbox';
import { parse } from 'yaml';
import { expect, unique } from '../harness';
import { listen } from './listen';
import {
  addressOf,
  childOf,
  pausedXr,
  test,
  untilListed,
  untilOffered,
} from './widgets';

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' };
const madeUp = (length: number) => {
  const apiVersion = `${unique('test')}.example.org/v1`;
  return Array.from({ length }, (_, n) => ({
    apiVersion,
    kind: `Kind${n}`,
    name: 'x',
  }));
};

test.describe('forged references', () => {
  test('hundreds of kinds are cut short, and a true part after them is still found', async ({
    portal,
    cluster,
    scratch,
    widgets,
  }) => {
    const namespace = await scratch.namespace('team-a');
    const part = { ...CONFIG_MAP, name: 'part' };
    await pausedXr(cluster, widgets.type, namespace, [part]);
    const xr = await pausedXr(cluster, widgets.type, namespace, [
      ...madeUp(500),
      part,
    ]);
    await cluster.create(childOf(xr, CONFIG_MAP, 'part'));
    const params = addressOf(widgets.name, xr);
    expect((await untilListed(portal, params)).incomplete).toBe(true);

    const nodes = async () =>
      (await portal.as('platform-admin').getTree({ params })).items;
    await expect
      .poll(async () => (await nodes()).at(-1))
      .toMatchObject({ ...part, uid: expect.any(String) });
    // The resource, the kinds that were looked for, the notice and the part.
    expect(await nodes()).toHaveLength(1 + 32 + 1 + 1);
    expect(JSON.stringify(await nodes())).toContain('over 32 kinds');
  });

  test('many resources of one namespace share one limit', async ({
    portal,
    cluster,
    scratch,
    widgets,
  }) => {
    const namespace = await scratch.namespace('team-a');
    const incomplete = [];
    for (let n = 0; n < 5; n++) {
      const xr = await pausedXr(cluster, widgets.type, namespace, madeUp(30));
      const listed = await untilListed(portal, addressOf(widgets.name, xr));
      incomplete.push(listed.incomplete);
    }
    expect(incomplete).toEqual([false, false, false, false, true]);
  });

  test("a kind or version that cannot be hides neither the resource nor another team's part", async ({
    extraPlugin,
    cluster,
    scratch,
    widgets,
  }) => {
    const services = { apiVersion: 'v1', kind: 'ServiceAccount' };
    const role = await cluster.grant([unique('none')]);
    await cluster.patch(scratch.track(role), {
      rules: [
        {
          apiGroups: [''],
          resources: ['serviceaccounts'],
          verbs: ['get', 'list', 'watch'],
        },
      ],
    });
    const { portal, stop } = await extraPlugin();
    const forged = await pausedXr(cluster, widgets.type, 'team-b', [
      { apiVersion: 'v1', kind: 'Config Map', name: 'x' },
      { apiVersion: 'a/b/c', kind: 'Thing', name: 'x' },
      { ...services, apiVersion: 'v9', name: 'x' },
    ]);
    await untilListed(portal, addressOf(widgets.name, forged));

    const name = unique('part');
    const xr = await pausedXr(cluster, widgets.type, 'team-a', [
      { ...services, name },
    ]);
    const { metadata } = await cluster.create(childOf(xr, services, name));
    const params = addressOf(widgets.name, xr);
    await untilListed(portal, params);
    await expect
      .poll(
        async () => (await portal.as('team-a-dev').getTree({ params })).items,
      )
      .toContainEqual(expect.objectContaining({ uid: metadata.uid }));
    await Promise.all([forged, xr].map(made => cluster.delete(made)));
    await stop();
  });
});

const brokenForTeamB = createBackendModule({
  pluginId: 'permission',
  moduleId: 'broken-policy',
  register(env) {
    env.registerInit({
      deps: { policy: policyExtensionPoint },
      async init({ policy }) {
        policy.setPolicy({
          handle: async ({ permission }, user) =>
            permission.name === permissions.read.name &&
            JSON.stringify(user?.credentials.principal).includes('team-b')
              ? {
                  result: AuthorizeResult.CONDITIONAL,
                  pluginId: PLUGIN_ID,
                  resourceType: RESOURCE_TYPE,
                  conditions: {
                    resourceType: RESOURCE_TYPE,
                    rule: 'IN_NAMESPACE',
                    params: { namespaces: 'not a list' },
                  },
                }
              : { result: AuthorizeResult.ALLOW },
        });
      },
    });
  },
});

test("a rule with bad parameters ends only its own caller's stream", async ({
  extraPlugin,
  cluster,
  scratch,
  widgets,
}) => {
  const { portal, logFile, stop } = await extraPlugin({
    policy: brokenForTeamB,
  });
  const namespace = await scratch.namespace('team-a');
  await untilOffered(portal, widgets.name, namespace);
  // The broken one subscribes first, so it is the first to be told.
  const broken = await listen(portal.as('team-b-dev'), { namespace });
  const sound = await listen(portal.as('team-a-dev'), { namespace });

  const xr = await pausedXr(cluster, widgets.type, namespace, []);
  await sound.until('upsert', { name: xr.metadata.name });
  await broken.ended;
  expect(broken.of('upsert')).toEqual([]);
  const cause = 'rule IN_NAMESPACE cannot be applied';
  expect(readFileSync(logFile, 'utf8')).toContain(cause);
  await expect(
    portal.as('team-b-dev').listResources({ query: { namespace } }),
  ).rejects.toThrow(cause);
  sound.close();
  await stop();
});

test('an XRD that the portal may not list is told to the platform team, with a role that is enough', async ({
  portal,
  scratch,
}) => {
  const offer = await scratch.offer({ grant: false, claim: 'Gadget' });
  const statusFor = async (user: string) =>
    (await portal.as(user).listClusters()).items[0];
  const role = await waitFor('a role for both kinds', async () => {
    const found = parse((await statusFor('platform-admin')).missingRole ?? '');
    // Other tests' kinds come and go.
    const rules = found?.rules.filter(
      ({ apiGroups }: { apiGroups: string[] }) => apiGroups[0] === offer.group,
    );
    return rules?.length === 2 && { ...found, rules };
  });
  expect((await statusFor('platform-admin')).problems).toContainEqual(
    expect.stringContaining(`gadgets.${offer.group}`),
  );

  const told = await statusFor('team-a-dev');
  expect(told.missingRole).toBeUndefined();
  expect(told.problems.join()).not.toMatch(/Gadget|Add this rule/i);
  const client = portal.as('team-a-dev');
  const query = { offering: offer.name };
  expect(
    (await client.listResources({ query })).clusters[0].problems,
  ).toContainEqual(expect.stringContaining('may not list Gadget objects'));

  await scratch.create(role);
  await untilOffered(portal, offer.name);
  const params = { cluster: 'local', ...query, namespace: 'team-a', name: 'x' };
  await client.createResource({ body: { ...params, spec: {} } });
  await client.deleteResource({ params });
});

test('an edit that is nested 20,000 deep is refused and audited', async ({
  portal,
  plugin,
  widgets,
}) => {
  const deep = `${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`;
  for (const [base, spec] of [
    ['{}', deep],
    [deep, '{}'],
  ]) {
    const name = unique('deep');
    const reply = await portal.api(
      'team-a-dev',
      `/resources/local/${widgets.name}/team-a/${name}`,
      { method: 'PATCH', body: `{"uid":"x","base":${base},"spec":${spec}}` },
    );
    expect(reply.status).toBe(422);
    expect((await reply.json()).fieldErrors).toEqual([
      {
        path: ['spec'],
        message: expect.stringContaining('64 levels'),
        code: 'too-deep',
        params: { limit: '64' },
      },
    ]);
    expect(await plugin.auditEvents(name)).toMatchObject([
      { event: 'update-resource', status: 'failed' },
    ]);
  }
});

test('a spec that kubectl nested 3,000 deep can still be listed and read', async ({
  portal,
  cluster,
  widgets,
}) => {
  const manifest = JSON.parse(`${'{"a":'.repeat(3000)}1${'}'.repeat(3000)}`);
  const xr = await pausedXr(cluster, widgets.type, 'team-a', [], { manifest });
  const params = addressOf(widgets.name, xr);
  await untilListed(portal, params);
  const client = portal.as('team-a-dev');
  const { uid, spec } = await client.getResource({ params });
  expect(JSON.stringify(spec)).toContain('{"a":"[redacted]"}');
  await client.getTreeObject({ params: { ...params, uid } });
  for (const base of [spec, {}]) {
    const body = { uid, base, spec: { ...base, size: 1 } };
    await expect(client.updateResource({ params, body })).rejects.toThrow(
      '64 levels',
    );
  }
  await client.deleteResource({ params });
});
