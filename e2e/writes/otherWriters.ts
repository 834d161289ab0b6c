import { linksOf } from '@crossplane-portal/plugin-crossplane-portal-common';
import { stringify } from 'yaml';
import { expect } from '../harness';
import { addressIn, test } from './fixtures';

const EXPIRY = 'crossplane-portal.io/expires-at';

async function existing({ pair, scratch, cluster }, namespace?, annotations?) {
  const params = addressIn(pair.offer, namespace);
  const manifest = {
    ...pair.offer.type,
    metadata: { name: params.name, namespace: params.namespace, annotations },
    spec: { size: 1 },
  };
  const object = await scratch.create(manifest);
  await cluster.untilReady(object);
  const client = pair.replicas[0].as('team-a-dev');
  const read = await client.getResource({ params });
  const edit = change =>
    client.updateResource({
      params,
      body: {
        uid: read.uid,
        base: { size: 1 },
        spec: { size: 1 },
        baseLinks: linksOf(read),
        ...change,
      },
    });
  /** Runs `write` between the portal's read and each request of this method. */
  function before(method: string, write: () => Promise<unknown>) {
    pair.proxy.tamper = exchange => exchange.method === method && write();
  }
  return { params, manifest, object, client, edit, before };
}

/** Writers that wait for no lock of the portal's: controllers and kubectl. */
export function otherWriterTests() {
  for (const delivery of ['direct', 'pull-request']) {
    test(`a status that is written before every patch does not stop a ${delivery} edit`, async ({
      pair,
      scratch,
      cluster,
    }) => {
      const { host, namespace } = pair.git;
      const { manifest, object, edit, before } = await existing(
        { pair, scratch, cluster },
        delivery === 'direct' ? 'team-a' : namespace,
      );
      const path = `local/${namespace}/widget-${object.metadata.name}.yaml`;
      host.write({ [path]: stringify(manifest) });
      const versions = new Set();
      before('PATCH', async () => {
        const { metadata } = await cluster.patchStatus(object, {
          conditions: [
            {
              type: 'Busy',
              status: 'True',
              reason: `Pass${versions.size}`,
              lastTransitionTime: '2030-01-01T00:00:00Z',
            },
          ],
        });
        versions.add(metadata.resourceVersion);
      });

      const result = await edit({ spec: { size: 2 }, expiresAt: '2090-01-01' });
      expect(versions.size).toBeGreaterThan(0);
      const written =
        delivery === 'direct'
          ? stringify(await cluster.get(object))
          : host.filesOn(host.pullAt(result.pullRequest.url).branch)[path];
      expect(written).toMatch(/expires-at: .?2090-01-01.*size: 2/s);
    });
  }

  for (const [field, annotations, theirs, mine] of [
    ['spec.size', undefined, { spec: { size: 3 } }, { spec: { size: 2 } }],
    ...[
      undefined,
      { other: 'x' },
      { [EXPIRY]: '2089-01-01' },
      { [EXPIRY]: '<soon> & é' },
    ].map(notes => [
      'expiresAt',
      notes,
      { metadata: { annotations: { [EXPIRY]: '2091-01-01' } } },
      { expiresAt: '2090-01-01' },
    ]),
  ] as [string, object, Record<string, object>, object][]) {
    test(`kubectl's change of ${field} just before the patch is a conflict, with the annotations ${JSON.stringify(annotations)}`, async ({
      pair,
      scratch,
      cluster,
    }) => {
      const { object, edit, before } = await existing(
        { pair, scratch, cluster },
        'team-a',
        annotations,
      );
      before('PATCH', () => cluster.patch(object, theirs));
      await expect(edit(mine)).rejects.toMatchObject({
        status: 409,
        fieldErrors: [{ path: field.split('.') }],
      });
      expect(await cluster.get(object)).toMatchObject(theirs);
    });
  }

  test('an annotation that the server spells otherwise can be replaced', async ({
    pair,
    scratch,
    cluster,
  }) => {
    const { edit } = await existing({ pair, scratch, cluster }, 'team-a', {
      [EXPIRY]: '<soon> & é',
    });
    expect(await edit({ expiresAt: '2090-01-01' })).toMatchObject({
      expiresAt: '2090-01-01',
    });
  });

  test('a spec that never holds still is refused in plain words', async ({
    pair,
    scratch,
    cluster,
  }) => {
    const { object, edit, before } = await existing({ pair, scratch, cluster });
    let pass = 0;
    before('PATCH', () =>
      cluster.patch(object, { spec: { note: `${pass++}` } }),
    );
    await expect(edit({ spec: { size: 2 } })).rejects.toMatchObject({
      status: 409,
      message: expect.stringMatching(/keeps changing .* nothing was written/),
    });
  });

  test('protection that comes too late for kubectl says so, and leaves no Usage', async ({
    pair,
    scratch,
    cluster,
  }) => {
    const { params, object, client, before } = await existing({
      pair,
      scratch,
      cluster,
    });
    before('POST', () => cluster.delete(object));
    await expect(
      client.setProtection({ params, body: { enabled: true } }),
    ).rejects.toMatchObject({
      status: 409,
      message: expect.stringContaining('deleted before its protection'),
    });
    const usages = await cluster.list(
      { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' },
      { namespace: 'team-a' },
    );
    expect(JSON.stringify(usages)).not.toContain(params.name);
  });

  test('a pause by kubectl just before a delete does not hold it up', async ({
    pair,
    scratch,
    cluster,
  }) => {
    const { params, object, client, before } = await existing({
      pair,
      scratch,
      cluster,
    });
    before('DELETE', () => cluster.pause(object));
    await client.deleteResource({ params });
    await cluster.untilGone(object);
    expect(await cluster.find(object)).toBeUndefined();
  });
}
