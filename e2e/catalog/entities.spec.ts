import { createHash } from 'node:crypto';
import { NAMESPACE, refTo, XRD } from 'sandbox';
import { expect, test, unique } from '../harness';
import { Catalog, label } from './Catalog';

const DB = 'dbinstances.database.example.org';

test('a database made with kubectl appears, changes and disappears by itself', async ({
  portal,
  cluster,
  scratch,
  state,
}) => {
  const catalog = new Catalog(portal);
  const db = await scratch.example('dbinstance', { name: 'unmistakable' });
  const { name } = db.metadata;
  const key = `local/${DB}/team-a/${name}`;
  const kubectl = (verb: string, ...args: string[]) =>
    cluster.kubectl(verb, DB, name, '-n', 'team-a', ...args);

  const entity = await catalog.untilLabel(key, 'health', 'ready');
  const hash = createHash('sha256').update(key).digest('hex').slice(0, 12);
  expect(entity).toMatchObject({
    metadata: {
      name: `${name}-${hash}`,
      title: name,
      links: [{ url: `${state.appUrl}/infrastructure/resources/${key}` }],
    },
    spec: { type: 'dbinstance', owner: 'group:default/team-a' },
  });
  expect(
    entity.metadata.annotations['crossplane-portal.io/connection-secrets'],
  ).toContain(`${name}-connection`);
  const { password } = await cluster.secret(`${name}-connection`, 'team-a');
  expect(JSON.stringify(entity)).not.toMatch(/unmistakable|flavor/);
  expect(JSON.stringify(entity)).not.toContain(password);
  const filter = ['health=ready', 'ready=True', 'synced=True'].map(
    part => `metadata.labels.crossplane-portal.io/${part}`,
  );
  expect(await catalog.query(`${filter},metadata.title=${name}`)).toHaveLength(
    1,
  );

  await kubectl(
    'annotate',
    'crossplane.io/paused=true',
    'crossplane-portal.io/components=webshop',
    'crossplane-portal.io/system=shop',
  );
  await catalog.untilLabel(key, 'health', 'paused');
  expect((await catalog.resource(key))?.relations).toContainEqual({
    type: 'partOf',
    targetRef: 'system:default/shop',
  });
  await expect
    .poll(
      async () =>
        (await catalog.query('kind=component,metadata.name=webshop'))[0]
          .relations,
    )
    .toContainEqual({
      type: 'dependsOn',
      targetRef: `resource:default/${entity.metadata.name}`,
    });

  await cluster.resume(db);
  await kubectl('delete', '--wait=false');
  await catalog.untilGone(key);
});

test('a nested resource is related to its parent', async ({
  portal,
  scratch,
}) => {
  const catalog = new Catalog(portal);
  const { name } = (await scratch.example('application')).metadata;
  const key = `local/applications.platform.example.org/team-a/${name}`;
  await expect
    .poll(async () =>
      (await catalog.resource(key))?.relations.filter(
        ({ type }) => type === 'dependsOn',
      ),
    )
    .toEqual(
      Array(2).fill({
        type: 'dependsOn',
        targetRef: expect.stringContaining(`resource:default/${name}-`),
      }),
    );
});

test('like names stay apart, and entities follow their namespace and their XRD', async ({
  portal,
  cluster,
  scratch,
}) => {
  const catalog = new Catalog(portal);
  const [widgets, gadgets] = await Promise.all([
    scratch.offer(),
    scratch.offer({ kind: 'Gadget', scope: 'Cluster' }),
  ]);
  const namespace = await scratch.namespace('team-a');
  const long = 'a'.repeat(49) + '.'.padEnd(13, 'b');
  const places = [
    [widgets, namespace, 'db'],
    [widgets, 'team-b', 'db'],
    [gadgets, '_', 'db'],
    [widgets, namespace, `${long}1`],
    [widgets, namespace, `${long}2`],
  ] as const;
  const keys = places.map(
    ([offer, ns, name]) => `local/${offer.name}/${ns}/${name}`,
  );
  for (const [{ type }, ns, name] of places) {
    await scratch.create({
      ...type,
      metadata: { name, namespace: ns === '_' ? undefined : ns },
      spec: {},
    });
  }
  const entities = await Promise.all(
    keys.map(key => catalog.untilLabel(key, 'health', 'ready')),
  );
  expect(entities.map(({ metadata }) => metadata.title)).toEqual(
    places.map(place => place[2]),
  );
  expect(new Set(entities.map(({ metadata }) => metadata.name)).size).toBe(5);
  expect(entities[2].spec.owner).toBe('group:default/platform');
  expect(label(entities[2], 'namespace')).toBeUndefined();

  await cluster.patch(refTo(NAMESPACE, namespace), {
    metadata: { annotations: { 'backstage.io/owner': 'Team-B' } },
  });
  const xrd = refTo(XRD, widgets.name);
  const [version] = (await cluster.get(xrd)).spec.versions;
  version.schema.openAPIV3Schema.properties.spec.properties = {
    colour: { type: 'string' },
  };
  await catalog.untilOffered('Template', `local/${widgets.name}`);
  await cluster.patch(xrd, {
    metadata: { annotations: { 'crossplane-portal.io/template': 'false' } },
    spec: { versions: [version] },
  });

  await expect
    .poll(async () => (await catalog.resource(keys[0]))?.spec.owner)
    .toBe('group:default/team-b');
  await expect
    .poll(
      async () =>
        (await catalog.ofOffering('API', `local/${widgets.name}`))[0].spec
          .definition,
    )
    .toContain('colour');
  await expect
    .poll(() => catalog.ofOffering('Template', `local/${widgets.name}`))
    .toEqual([]);
  expect((await catalog.resource(keys[1]))?.metadata.etag).toBe(
    entities[1].metadata.etag,
  );
});

test("an XRD's text is never taken for a placeholder or an expression", async ({
  portal,
  scratch,
}) => {
  const catalog = new Catalog(portal);
  const text = `${unique('text')} \${{ 7 * 7 }}`;
  const spec = {
    type: 'object',
    properties: {
      source: {
        type: 'object',
        description: text,
        'x-kubernetes-preserve-unknown-fields': true,
        default: { $text: './notes.txt' },
      },
    },
  };
  const annotations = {
    'crossplane-portal.io/title': text,
    'crossplane-portal.io/description': text,
  };
  const scope = `local/${(await scratch.offer({ spec, annotations })).name}`;

  const api = await catalog.untilOffered('API', scope);
  expect(JSON.parse(String(api.spec.definition))).toEqual(spec);
  const template = await catalog.untilOffered('Template', scope);
  expect(template.metadata).toMatchObject({ title: text, description: text });
  expect(JSON.stringify(template.spec)).not.toContain('7 * 7');

  await scratch.clean();
  await expect
    .poll(() =>
      catalog.query(
        `metadata.annotations.crossplane-portal.io/offering=${scope}`,
      ),
    )
    .toEqual([]);
});

test("a live resource's entity returns after it is deleted in the catalog", async ({
  portal,
  scratch,
}) => {
  const catalog = new Catalog(portal);
  const { name } = (await scratch.example('bucket')).metadata;
  const key = `local/buckets.storage.example.org/team-a/${name}`;
  const { uid } = (await catalog.untilLabel(key, 'health', 'ready')).metadata;
  const reply = await portal.fetch(
    'platform-admin',
    `/api/catalog/entities/by-uid/${uid}`,
    { method: 'DELETE' },
  );
  expect(reply.status).toBe(204);
  await expect
    .poll(async () => (await catalog.resource(key))?.metadata.uid ?? uid, {
      timeout: 90_000,
    })
    .not.toBe(uid);
});
