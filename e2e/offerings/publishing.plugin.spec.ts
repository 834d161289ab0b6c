import { readFileSync } from 'node:fs';
import { repoPath } from 'sandbox';
import { emptyComposition, expect, StreamMirror, test } from '../harness';
import { edit } from '../preview/fixtures';
import { statusOf, untilListed, untilOffered } from '../security/widgets';
import { annotate, DB, notes, object, text } from './fixtures';

test('a draft is for admins alone, and an audience for its groups, while owners keep what they have', async ({
  cluster,
  scratch,
  portal,
}) => {
  const mirror = new StreamMirror(portal.as('team-a-dev'));
  const offer = await scratch.offer({
    spec: object({ note: text }),
    annotations: notes({ draft: 'True' }),
  });
  await untilOffered(portal, offer.name);
  const params = { cluster: 'local', offering: offer.name };
  const address = { ...params, namespace: 'team-a', name: 'one' };
  async function rightsOf(user: string, namespace = 'team-a') {
    const client = portal.as(user);
    const { items } = await client.listOfferings();
    const body = { ...params, namespace, name: 'tried', spec: {} };
    return [
      items.some(({ name }) => name === offer.name),
      await statusOf(client.getOffering({ params })),
      await statusOf(client.createResource({ body, query: { dryRun: true } })),
    ];
  }

  expect(await rightsOf('platform-admin')).toEqual([true, 200, 200]);
  for (const user of ['team-a-dev', 'platform-viewer', 'service'])
    expect(await rightsOf(user), user).toEqual([false, 404, 404]);
  const viewer = portal.as('platform-viewer');
  const team = portal.as('team-a-dev');
  for (const seen of [
    mirror.events,
    await team.listClusters(),
    await viewer.listPlatformOfferings({ params }),
  ])
    expect(JSON.stringify(seen)).not.toContain(offer.name);
  expect(await statusOf(viewer.getXrd({ params }))).toBe(404);

  await annotate(cluster, offer, { draft: null, audience: 'team-a' });
  await expect.poll(() => rightsOf('team-a-dev')).toEqual([true, 200, 200]);
  expect(await rightsOf('team-b-dev', 'team-b')).toEqual([false, 403, 403]);
  expect(await rightsOf('platform-viewer')).toEqual([true, 200, 403]);
  await team.createResource({ body: { ...address, spec: {} } });
  await untilListed(portal, address);

  await annotate(cluster, offer, { audience: 'team-b' });
  await expect.poll(() => rightsOf('team-a-dev')).toEqual([false, 200, 403]);
  await edit(team, address, { note: 'still ours' });
  await expect
    .poll(() => mirror.events.filter(({ event }) => event === 'offering'))
    .toContainEqual({ event: 'offering', data: { ...params, withheld: true } });
  mirror.close();
});

test('a Composition whose function or provider is missing says so', async ({
  scratch,
  portal,
}) => {
  const offer = await scratch.offer();
  const lacking = emptyComposition(`lacking.${offer.name}`, offer.type);
  lacking.spec.pipeline[0].functionRef.name = 'function-absent';
  await scratch.create(lacking);
  await untilOffered(portal, offer.name);
  const problemsOf = async params =>
    (await portal.as('team-a-dev').getOffering({ params })).compositions
      .map(({ problem }) => problem)
      .sort();
  await expect
    .poll(() => problemsOf({ cluster: 'local', offering: offer.name }))
    .toEqual(['The function function-absent is not installed.', undefined]);
  expect(await problemsOf(DB)).toEqual([
    expect.stringMatching(/^The provider of vpc\.opentelekomcloud.* is not/),
    undefined,
  ]);
});

test('an XRD that is not applied gives its form and advice, and its mistakes break nothing', async ({
  scratch,
  portal,
}) => {
  const viewer = portal.as('platform-viewer');
  const check = (xrd: string) =>
    viewer.checkXrd({ params: { cluster: 'local' }, body: { xrd } });
  const example = (folder: string) =>
    readFileSync(repoPath('examples/crossplane', folder, 'xrd.yaml'), 'utf8');
  for (const folder of ['readonlylogin', 'bucket', 'application', 'apikey'])
    expect((await check(example(folder))).advice, folder).toEqual([]);
  const written = await check(example('dbinstance'));
  expect(written.advice).toMatchObject([
    { message: expect.stringContaining('disables the Composition') },
  ]);
  const { xrd: applied } = await viewer.getXrd({ params: DB });
  expect((await check(applied)).offering.schema).toEqual(
    written.offering.schema,
  );

  const draft = await check(
    example('dbinstance')
      .replace(/dbinstances/g, 'others')
      .replace('kind: DbInstance', 'kind: Other')
      .replace(
        'x-ui-unit: GB\n                  x',
        'x-ui-units: GB\n                  x',
      )
      .replace('flavor: medium', 'flavor: huge'),
  );
  expect(draft.offering.presets).toHaveLength(2);
  expect(draft.advice.map(({ message }) => message)).toEqual([
    expect.stringContaining('It has no Composition'),
    expect.stringContaining('The preset standard is left out. spec.flavor'),
    expect.stringContaining('Did you mean "x-ui-unit"?'),
  ]);
  await expect(check('kind: Composition')).rejects.toThrow(
    'Expected "CompositeResourceDefinition"',
  );

  const offer = await scratch.offer({
    annotations: notes({ presets: '{', actions: '- 7' }),
    spec: object({
      a: { ...text, 'x-ui-reference': { offering: 'nothing.example.org' } },
      b: { ...text, 'x-ui-default': '((', 'x-ui-visible-when': [1] },
    }),
  });
  await untilOffered(portal, offer.name);
  const created = await portal.as('team-a-dev').createResource({
    body: {
      cluster: 'local',
      offering: offer.name,
      namespace: 'team-a',
      name: 'one',
      spec: { a: 'x' },
    },
  });
  expect(created.warnings).toContainEqual(
    expect.stringContaining('spec.a could not be checked'),
  );
});
