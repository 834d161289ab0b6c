import { NAMESPACE, refTo, XRD } from 'sandbox';
import { expect, test, unique } from '../harness';
import { refusal } from '../policy/fixtures';
import { edit } from '../preview/fixtures';
import { untilListed, untilOffered } from '../security/widgets';
import { namespaceIn, notes, object, text } from './fixtures';

const locked = (expression: string) => ({
  ...text,
  'x-ui-default': expression,
  'x-ui-locked': true,
});

test('the backend sets a locked field, refuses any other value, and keeps it through edits by others', async ({
  cluster,
  scratch,
  portal,
}) => {
  const offer = await scratch.offer({
    spec: object(
      {
        payer: locked("owner.split('/')[1] + '/' + environment"),
        by: locked('user'),
        centre: locked("namespaceObject.metadata.labels['centre']"),
        label: { ...text, 'x-ui-default': 'name' },
      },
      { required: ['payer'] },
    ),
  });
  const namespace = await namespaceIn({ cluster, scratch }, 'staging');
  await untilOffered(portal, offer.name, namespace);
  const team = portal.as('team-a-dev');
  const where = { cluster: 'local', offering: offer.name };
  const params = { ...where, namespace, name: unique('widget') };
  const create = spec => team.createResource({ body: { ...params, spec } });

  await expect(create({ centre: 'mine' })).rejects.toMatchObject({
    fieldErrors: [
      {
        path: ['spec', 'centre'],
        message: expect.stringContaining('cannot work out its value here'),
      },
    ],
  });
  await cluster.patch(refTo(NAMESPACE, namespace), {
    metadata: { labels: { centre: 'c-7' } },
  });
  const contextFor = async (user: string) =>
    (await portal.as(user).getOffering({ params: where, query: { namespace } }))
      .context;
  await expect
    .poll(() => contextFor('team-a-dev'))
    .toMatchObject({
      environment: 'staging',
      namespaceObject: { metadata: { labels: { centre: 'c-7' } } },
    });
  expect(await contextFor('team-b-dev')).toBeUndefined();

  const wrongPayer = refusal(
    'The offering locks this field to "team-a/staging".',
    ['spec', 'payer'],
  );
  await expect(create({ payer: 'team-b' })).rejects.toMatchObject(wrongPayer);
  await create({});
  const set = {
    payer: 'team-a/staging',
    by: 'user:default/team-a-dev',
    centre: 'c-7',
  };
  const ref = refTo(offer.type, params.name, namespace);
  expect((await cluster.get(ref)).spec).toMatchObject(set);
  expect((await cluster.get(ref)).spec.label).toBeUndefined();

  const admin = portal.as('platform-admin');
  await expect(edit(admin, params, { payer: 'team-b' })).rejects.toMatchObject(
    wrongPayer,
  );
  await edit(admin, params, { label: 'x', payer: undefined });
  expect((await cluster.get(ref)).spec).toMatchObject({ ...set, label: 'x' });
});

test('a reference is checked, relates the two, and counts for deleting and retiring', async ({
  cluster,
  scratch,
  portal,
  extraPlugin,
}) => {
  const target = await scratch.offer({
    annotations: notes({ title: 'Store' }),
  });
  const user = await scratch.offer({
    spec: object({ store: text, size: { type: 'integer' } }),
  });
  const restricted = await extraPlugin({
    config: [
      {
        crossplanePortal: {
          retirement: { graceDays: 0 },
          restrictions: [
            {
              verbs: ['read'],
              offerings: [target.name],
              exceptGroups: ['group:default/platform'],
            },
          ],
        },
      },
    ],
  });
  const team = portal.as('team-a-dev');
  const at = (offer, name: string, namespace = 'team-a') => ({
    cluster: 'local',
    offering: offer.name,
    namespace,
    name,
  });
  const create = (params, spec, client = team) =>
    client.createResource({ body: { ...params, spec } });
  for (const { name } of [target, user]) {
    await untilOffered(portal, name);
    await untilOffered(restricted.portal, name);
  }
  const store = at(target, 'store');
  await create(store, {});
  await create(at(target, 'theirs', 'team-b'), {}, portal.as('team-b-dev'));
  await create(at(user, 'early'), { store: 'store' });
  const unused = async () =>
    (await restricted.portal.as('platform-admin').listRetirable()).items
      .filter(({ offering }) => offering === target.name)
      .map(({ name }) => name)
      .sort();
  await expect.poll(unused).toEqual(['store', 'theirs']);

  // Resources from before the hint get their relations too.
  await cluster.kubectl(
    'patch',
    XRD.kind,
    user.name,
    '--type=json',
    `--patch=${JSON.stringify([
      {
        op: 'add',
        path: '/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/store/x-ui-reference',
        value: { offering: target.name },
      },
    ])}`,
  );
  await expect
    .poll(async () => (await untilListed(portal, at(user, 'early'))).references)
    .toMatchObject([store]);
  await expect.poll(unused).toEqual(['theirs']);
  const { entityRef } = await untilListed(portal, at(user, 'early'));
  expect((await team.getResource({ params: store })).usedBy).toEqual([
    { ...at(user, 'early'), entityRef },
  ]);
  expect(await team.previewDeletion({ params: store })).toMatchObject({
    dependents: [entityRef],
    usedBy: [{ name: 'early' }],
  });

  for (const name of ['stor', 'theirs', '../team-b/theirs'])
    await expect(create(at(user, 'a'), { store: name })).rejects.toMatchObject(
      refusal(`There is no Store named ${name} in team-a.`, ['spec', 'store']),
    );
  // Whoever may not see the offering learns nothing of what exists.
  const blind = restricted.portal.as('team-a-dev');
  for (const name of ['store', 'stor'])
    await expect(
      create(at(user, 'a'), { store: name }, blind),
    ).rejects.toMatchObject(
      refusal(
        `It must name a resource of ${target.name}, which you may not see.`,
        ['spec', 'store'],
      ),
    );

  // One whose target has gone can still be edited.
  await team.deleteResource({ params: store });
  await cluster.untilGone(refTo(target.type, 'store', 'team-a'));
  await edit(team, at(user, 'early'), { size: 2 });
  await restricted.stop();
});
