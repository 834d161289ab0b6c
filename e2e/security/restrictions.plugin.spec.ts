import {
  JsonObject,
  resourceKey,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { COMPOSITION_REVISION, refTo, waitFor } from 'sandbox';
import {
  expect,
  Offer,
  plantedPassword,
  Portal,
  RunningPlugin,
  unique,
} from '../harness';
import { listen } from './listen';
import { BUCKETS, cheap, costly, startRestricted } from './restrictions';
import { pathOf, ROUTES, ROWS } from './routeTable';
import {
  statusOf,
  test,
  untilListed,
  untilOffered,
  widgetWithSecret,
} from './widgets';

let backend: RunningPlugin;
let portal: Portal;
let tiers: Offer;

test.beforeAll(async ({ extraPlugin, sharedScratch, state, widgets }) => {
  // Imported here, since it loads the whole plugin, and Playwright loads every file to list its tests.
  // eslint-disable-next-line @backstage/no-relative-monorepo-imports -- the example is no package
  const example = await import('../../examples/policy/module');
  ({ backend, portal, tiers } = await startRestricted(
    { sharedScratch, state, widgets },
    options =>
      extraPlugin({
        ...options,
        policy: example.permissionModuleExamplePolicy,
      }),
  ));
});
test.afterAll(() => backend?.stop());

test.describe('config', () => {
  test('lets only team leads delete in production, and binds admins too', async ({
    cluster,
    widgets,
  }) => {
    const params = {
      ...(await widgetWithSecret(cluster, widgets, 'team-a', {})).params,
      cluster: 'production',
    };
    for (const user of ['team-a-dev', 'platform-admin'])
      await expect(
        portal.as(user).deleteResource({ params }),
      ).rejects.toMatchObject({
        status: 403,
        message: expect.stringContaining('Only team leads'),
      });
    await portal.as('team-a-lead').deleteResource({ params });
  });

  test('hides an offering from a group, on every route', async ({
    scratch,
  }) => {
    const xr = await scratch.example('bucket', {}, 'team-b');
    const params = {
      cluster: 'local',
      offering: BUCKETS,
      namespace: 'team-b',
      name: xr.metadata.name,
    };
    await untilListed(portal, params);
    const stream = await listen(portal.as('team-b-dev'), {
      detail: resourceKey(params),
    });
    await stream.until('synced', { cluster: 'production' });
    stream.close();
    expect(
      JSON.stringify(
        (['upsert', 'offering', 'cluster', 'synced'] as const).map(kind =>
          stream.of(kind),
        ),
      ),
    ).not.toContain(BUCKETS);

    const { change } = await portal
      .as('platform-admin')
      .setPaused({ params, body: { paused: true } });
    const subject = { xr, params, secret: 'x', change: change!.id };
    for (const [route, [, body]] of Object.entries(ROWS).filter(
      ([name]) => name !== 'stream',
    )) {
      const { method, path } = ROUTES[route];
      const reply = await portal.api('team-b-dev', pathOf(route, subject), {
        method,
        body: body?.(subject),
      });
      // A change that they may not see is not there for them.
      const refusal = path.startsWith('/changes/') ? 404 : 403;
      if (path.includes(':offering') || method !== 'GET')
        expect.soft(reply.status, route).toBe(refusal);
      else expect.soft(await reply.text(), route).not.toContain(BUCKETS);
    }
  });

  test('keeps a Composition from a group: by name, selector, default and revision', async ({
    cluster,
  }) => {
    await untilOffered(portal, tiers.name);
    const revisionOf = async (composition: string) => {
      const labelSelector = `crossplane.io/composition-name=${composition}`;
      return (
        await waitFor(
          'a revision',
          async () =>
            (await cluster.list(COMPOSITION_REVISION, { labelSelector }))[0],
        )
      ).metadata.name;
    };
    const params = {
      cluster: 'local',
      offering: tiers.name,
      namespace: 'team-a',
      name: unique('tiered'),
    };
    const create = (user: string, crossplane: JsonObject) =>
      statusOf(
        portal.as(user).createResource({
          body: { ...params, spec: { crossplane } },
          query: { dryRun: true },
        }),
      );
    const named = (name: string) => ({ compositionRef: { name } });
    const selected = (matchLabels: JsonObject) => ({
      compositionSelector: { matchLabels },
    });
    const pinned = async (name: string) => ({
      compositionUpdatePolicy: 'Manual',
      compositionRevisionRef: { name: await revisionOf(name) },
    });

    for (const choice of [
      named(costly),
      selected({ tier: costly }),
      selected({ any: 'yes' }),
      selected({}),
      {},
    ])
      expect(
        [
          await create('team-a-dev', choice),
          await create('team-a-lead', choice),
        ],
        JSON.stringify(choice),
      ).toEqual([403, 200]);
    for (const choice of [
      named(cheap),
      selected({ tier: cheap }),
      { ...named(cheap), ...(await pinned(cheap)) },
    ])
      await expect.poll(() => create('team-a-dev', choice)).toBe(200);
    expect(
      await create('team-a-dev', {
        ...named(cheap),
        ...(await pinned(costly)),
      }),
    ).toBe(422);

    const client = portal.as('team-a-dev');
    expect(
      (await client.getOffering({ params })).compositions.map(
        ({ name }) => name,
      ),
    ).toEqual([cheap]);
    await client.createResource({
      body: { ...params, spec: {}, composition: cheap },
    });
    await cluster.untilReady(refTo(tiers.type, params.name, 'team-a'));
    const { uid, spec: base } = await client.getResource({ params });
    const edit = (crossplane: JsonObject) =>
      statusOf(
        client.updateResource({
          params,
          body: { uid, base, spec: { crossplane } },
        }),
      );
    expect(await edit(named(costly))).toBe(403);
    expect(await edit({ compositionRef: null })).toBe(403);
    expect(await edit(await pinned(costly))).toBe(422);
    expect(
      await statusOf(
        client.setRevision({
          params,
          body: { revision: await revisionOf(costly) },
        }),
      ),
    ).toBe(422);
  });

  test('grants a service what is listed, and no more', async ({
    cluster,
    widgets,
  }) => {
    const service = portal.as('service');
    const password = plantedPassword();
    const { params, secret } = await widgetWithSecret(
      cluster,
      widgets,
      'team-a',
      { password },
    );

    expect(
      (await service.revealConnection({ params, body: { secret } })).data,
    ).toEqual({ password });
    expect(await statusOf(service.deleteResource({ params }))).toBe(403);
    for (const elsewhere of [
      { namespace: 'team-b' },
      { cluster: 'production' },
    ])
      expect(
        await statusOf(
          service.getResource({ params: { ...params, ...elsewhere } }),
        ),
      ).toBe(403);
  });

  test("replaces the snippet with the platform's own", async ({
    cluster,
    widgets,
  }) => {
    const { params, secret } = await widgetWithSecret(
      cluster,
      widgets,
      'team-a',
      { username: 'app' },
    );
    const snippetOn = async (name: string) =>
      (
        await portal
          .as('team-a-dev')
          .getConnection({ params: { ...params, cluster: name } })
      ).secrets[0].snippet;

    expect(await snippetOn('local')).toBeUndefined();
    expect(await snippetOn('production')).toEqual({
      title: 'ExternalSecret',
      text: `key: production/team-a/${secret} # ${params.name} {other}`,
    });
  });
});
