import {
  linksOf,
  REDACTED,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { expect, Offer, test, unique } from '../harness';

const text = { type: 'string' };
let offer: Offer;

test.beforeAll(async ({ sharedScratch, portal }) => {
  const zone = {
    ...text,
    'x-kubernetes-validations': [
      { rule: 'self == oldSelf', message: 'cannot be changed' },
    ],
  };
  const properties = {
    a: text,
    b: text,
    zone,
    password: text,
    note: { ...text, nullable: true },
    tags: { type: 'object', additionalProperties: text },
  };
  offer = await sharedScratch.offer({ spec: { type: 'object', properties } });
  await expect
    .poll(
      async () =>
        (await portal.api('team-a-dev', `/offerings/local/${offer.name}`))
          .status,
    )
    .toBe(200);
});

async function editable({ portal, cluster, scratch }) {
  const name = unique('widget');
  const object = await scratch.create({
    ...offer.type,
    metadata: { name, namespace: 'team-a' },
    spec: {
      a: '1',
      b: '1',
      zone: 'x',
      password: 'kept-through-edits',
      tags: { 'a/b~c': '1' },
    },
  });
  await cluster.untilReady(object);
  const params = {
    cluster: 'local',
    offering: offer.name,
    namespace: 'team-a',
    name,
  };
  const client = portal.as('team-a-dev');
  const { uid, spec: base } = await client.getResource({ params });
  const save = (spec, { dryRun = false, ...body } = {}) =>
    client.updateResource({
      params,
      query: { dryRun },
      body: { uid, base, spec, ...body },
    });
  return {
    object,
    base,
    save,
    params,
    client,
    live: async () => (await cluster.get(object)).spec,
  };
}

test('an edit changes its fields and nothing else', async ({
  portal,
  cluster,
  scratch,
}) => {
  const { object, base, save, live } = await editable({
    portal,
    cluster,
    scratch,
  });
  expect(base.password).toBe(REDACTED);
  await cluster.patch(object, { spec: { b: 'theirs' } });
  const before = await live();
  const { crossplane: _, ...authored } = base;
  const edited = { ...authored, a: 'mine', note: null, tags: { 'a/b~c': '2' } };

  expect(await save(edited, { dryRun: true })).toMatchObject({
    defaultedSpec: { a: 'mine', b: 'theirs', password: REDACTED },
  });
  expect(await live()).toEqual(before);
  expect(await save(edited, { components: ['shop'] })).toMatchObject({
    components: ['component:default/shop'],
  });
  expect(await live()).toEqual({
    ...before,
    a: 'mine',
    note: null,
    tags: { 'a/b~c': '2' },
  });
});

test("someone else's edit of the same field, an immutable field and another object are refused", async ({
  portal,
  cluster,
  scratch,
}) => {
  const { object, base, save, live, client, params } = await editable({
    portal,
    cluster,
    scratch,
  });
  await cluster.patch(object, { spec: { a: 'theirs' } });

  await expect(save({ ...base, a: 'mine', b: 'mine' })).rejects.toMatchObject({
    status: 409,
    fieldErrors: [{ path: ['spec', 'a'] }],
  });
  await expect(save({ ...base, zone: 'y' })).rejects.toMatchObject({
    status: 422,
    fieldErrors: [{ path: ['spec', 'zone'] }],
  });
  await expect(
    save({ ...base, b: 'mine' }, { uid: 'another' }),
  ).rejects.toMatchObject({ status: 409 });
  await expect(
    client.deleteResource({ params, query: { uid: 'another' } }),
  ).rejects.toMatchObject({ status: 409 });
  expect(await live()).toMatchObject({ a: 'theirs', b: '1', zone: 'x' });
});

test('edits of different fields at the same time all arrive', async ({
  portal,
  cluster,
  scratch,
}) => {
  const { base, save, live } = await editable({ portal, cluster, scratch });
  await Promise.all(
    ['w', 'x', 'y', 'z'].map(key =>
      save({ ...base, tags: { ...base.tags, [key]: key } }),
    ),
  );
  expect((await live()).tags).toEqual({
    'a/b~c': '1',
    w: 'w',
    x: 'x',
    y: 'y',
    z: 'z',
  });
});

for (const [field, first, second] of [
  ['expiresAt', { expiresAt: '2090-01-01' }, { expiresAt: '2091-01-01' }],
  ['components', { components: ['shop'] }, { components: ['billing'] }],
  ['system', { system: 'shop' }, { system: 'billing' }],
  ['spec.password', { password: 'first-choice' }, { password: 'second-one' }],
] as const) {
  test(`a second change of ${field} conflicts if it has a base, and wins if it has none`, async ({
    portal,
    cluster,
    scratch,
  }) => {
    const { base, save, client, params } = await editable({
      portal,
      cluster,
      scratch,
    });
    const read = await client.getResource({ params });
    const bases = {
      baseLinks: linksOf(read),
      baseMaskedVersions: read.maskedVersions,
    };
    const change = (to, given) =>
      'password' in to
        ? save({ ...base, ...to }, given)
        : save(base, { ...to, ...given });

    await change(first, bases);
    await expect(change(second, bases)).rejects.toMatchObject({
      status: 409,
      fieldErrors: [{ path: field.split('.') }],
    });
    await save({ ...base, a: 'another field' }, bases);
    await change(second, {});
  });
}

test('a dry run does not tell whether a guess at a masked value is right', async ({
  portal,
  cluster,
  scratch,
}) => {
  const { base, save } = await editable({ portal, cluster, scratch });
  const generationWith = async password =>
    (await save({ ...base, password }, { dryRun: true })).manifest.metadata
      .generation;
  expect(await generationWith('a-wrong-guess')).toBe(
    await generationWith('kept-through-edits'),
  );
});
