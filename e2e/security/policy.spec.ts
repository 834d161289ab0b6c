import { join } from 'node:path';
import { permissions } from '@crossplane-portal/plugin-crossplane-portal-common';
import { NAMESPACE, refTo } from 'sandbox';
import { expect, ExtraBackend, plantedPassword, Portal } from '../harness';
import { listen } from './listen';
import { BUCKETS, startRestricted } from './restrictions';
import {
  statusOf,
  test,
  untilListed,
  untilOffered,
  widgetWithSecret,
} from './widgets';

let backend: ExtraBackend;
let portal: Portal;

test.beforeAll(async ({ extraBackend, sharedScratch, state, widgets }) => {
  ({ backend, portal } = await startRestricted(
    { sharedScratch, state, widgets },
    options =>
      extraBackend({ ...options, entry: join(__dirname, 'policyBackend.ts') }),
  ));
});
test.afterAll(() => backend?.program.stop());

test.describe('the example policy', () => {
  test("hides other teams' resources from lists, counts and the stream, as owners change", async ({
    cluster,
    scratch,
    widgets,
  }) => {
    const namespace = await scratch.namespace('team-a');
    await untilOffered(portal, widgets.name, namespace);
    const { params } = await widgetWithSecret(cluster, widgets, namespace, {});
    await untilListed(portal, params);
    const query = { cluster: 'local', namespace };
    const seenBy = async (user: string) => {
      const { items, totalItems } = await portal
        .as(user)
        .listResources({ query });
      return [items.length, totalItems];
    };
    for (const user of ['team-a-dev', 'team-a-lead', 'platform-viewer'])
      expect(await seenBy(user), user).toEqual([1, 1]);
    expect(await seenBy('team-b-dev')).toEqual([0, 0]);

    const [own, other] = await Promise.all(
      ['team-a-dev', 'team-b-dev'].map(user => listen(portal.as(user), query)),
    );
    await own.until('upsert', { name: params.name });
    await other.until('synced', { offering: widgets.name });
    expect(other.of('upsert')).toEqual([]);

    await cluster.patch(refTo(NAMESPACE, namespace), {
      metadata: { annotations: { 'backstage.io/owner': 'team-b' } },
    });
    await own.until('remove', { name: params.name });
    await other.until('upsert', { name: params.name });
    expect(await seenBy('team-a-dev')).toEqual([0, 0]);
    own.close();
    other.close();
  });

  test('narrows by cluster, namespace and offering, and the replies say what not to offer', async ({
    cluster,
    widgets,
  }) => {
    const client = portal.as('team-a-dev');
    const { params, secret } = await widgetWithSecret(
      cluster,
      widgets,
      'team-a',
      { password: plantedPassword() },
    );
    const production = { ...params, cluster: 'production' };
    const byPolicy = {
      status: 403,
      message: expect.stringContaining('permission policy'),
    };

    await client.revealConnection({ params, body: { secret } });
    await expect(
      client.revealConnection({ params: production, body: { secret } }),
    ).rejects.toMatchObject(byPolicy);
    expect((await client.getConnection({ params: production })).canReveal).toBe(
      false,
    );
    expect((await client.getResource({ params: production })).allowed).toEqual({
      update: true,
      delete: false,
      reveal: false,
    });

    await expect(
      client.deleteResource({ params: { ...params, namespace: 'shared' } }),
    ).rejects.toMatchObject(byPolicy);
    expect(
      await statusOf(
        client.getResource({ params: { ...params, namespace: 'shared' } }),
      ),
    ).toBe(404);

    const keys = { ...params, offering: 'xapikeys.security.example.org' };
    await expect(
      client.createResource({ body: { ...keys, spec: { service: 'a' } } }),
    ).rejects.toMatchObject(byPolicy);
    expect(await client.getOffering({ params: keys })).toMatchObject({
      canCreate: false,
      namespaces: [],
    });
    expect(await client.getOffering({ params })).toMatchObject({
      canCreate: true,
      namespaces: expect.arrayContaining(['team-a']),
    });
  });

  test("hides a restricted offering's template and API from that team alone", async () => {
    const kindsFor = async (user: string, offering: string) => {
      const filter = `metadata.annotations.crossplane-portal.io/offering=local/${offering}`;
      const reply = await portal.fetch(
        user,
        `/api/catalog/entities?filter=${filter}`,
      );
      return (await reply.json()).map(({ kind }: { kind: string }) => kind);
    };
    const both = expect.arrayContaining(['API', 'Template']);
    await expect.poll(() => kindsFor('team-a-dev', BUCKETS)).toEqual(both);
    await expect
      .poll(() => kindsFor('team-b-dev', 'dbinstances.database.example.org'))
      .toEqual(both);
    expect(await kindsFor('team-b-dev', BUCKETS)).toEqual([]);
  });

  test('answers other plugins that ask about a resource by its key', async ({
    widgets,
  }) => {
    const items = ['team-a', 'team-b'].map(namespace => ({
      id: namespace,
      permission: permissions.read,
      resourceRef: `local/${widgets.name}/${namespace}/x`,
    }));
    const reply = await portal.fetch(
      'team-a-dev',
      '/api/permission/authorize',
      { method: 'POST', body: { items } },
    );
    expect((await reply.json()).items).toEqual([
      { id: 'team-a', result: 'ALLOW' },
      { id: 'team-b', result: 'DENY' },
    ]);
  });
});
