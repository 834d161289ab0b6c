import { refTo } from 'sandbox';
import { expect, plantedPassword, test } from '../harness';
import { changeOf, field } from '../history/fixtures';
import { untilListed, untilOffered } from '../security/widgets';
import { namespaceIn, object, text } from './fixtures';

test('a resource is compared with its counterpart on another cluster, and chosen differences are promoted', async ({
  cluster,
  scratch,
  state,
  extraPlugin,
}) => {
  const offer = await scratch.offer({
    spec: object({
      size: { type: 'integer' },
      note: text,
      password: text,
      zone: {
        ...text,
        'x-kubernetes-validations': [{ rule: 'self == oldSelf' }],
      },
      tier: { ...text, 'x-ui-default': 'environment', 'x-ui-locked': true },
    }),
  });
  const staging = await namespaceIn({ cluster, scratch }, 'staging');
  const production = await scratch.namespace('team-a');
  const theirs = await scratch.namespace('team-b');
  const [{ portalKubeconfig: kubeconfig }] = state.clusters;
  const plugin = await extraPlugin({
    clusters: [
      { name: 'test', kubeconfig, namespaces: [staging] },
      {
        name: 'live',
        kubeconfig,
        namespaces: [production, theirs],
        environment: 'production',
      },
    ],
    config: [
      {
        crossplanePortal: {
          policies: [
            {
              name: 'careful',
              verbs: ['update'],
              when: "request.environment == 'production'",
              effect: 'warn',
              message: 'This is production.',
            },
          ],
        },
      },
    ],
  });
  const { portal } = plugin;
  await untilOffered(portal, offer.name, staging, 'test');
  await untilOffered(portal, offer.name, production, 'live');
  const team = portal.as('team-a-dev');
  const from = { cluster: 'test', namespace: staging, name: 'shop' };
  const to = { cluster: 'live', namespace: production, name: 'shop' };
  const [source, target] = [from, to].map(place => ({
    ...place,
    offering: offer.name,
  }));
  const spec = { size: 5, note: 'new', zone: 'a', password: plantedPassword() };
  await team.createResource({ body: { ...source, spec } });
  const counterparts = async () =>
    (await team.listCounterparts({ params: source })).items;
  const compare = () => team.compareResource({ params: source, query: to });

  await expect
    .poll(counterparts)
    .toEqual([{ ...target, environment: 'production' }]);
  const fresh = await compare();
  expect(fresh.spec).toEqual({ size: 5, note: 'new' });
  await team.createResource({
    body: { ...target, spec: { size: 1, zone: 'b', password: spec.password } },
  });
  await untilListed(portal, target);
  expect(await counterparts()).toMatchObject([{ resource: target }]);
  const query = { offering: offer.name, environment: 'production' };
  expect((await team.listResources({ query })).items).toMatchObject([target]);
  expect((await team.listChanges({ query })).items).toMatchObject([
    { ...target, environment: 'production' },
  ]);

  const { uid, differences } = await compare();
  expect(differences).toEqual([
    field('note', undefined, 'new'),
    { ...field('password', '[redacted]', '[redacted]'), withheld: 'masked' },
    field('size', 1, 5),
    { ...field('tier', 'production', 'staging'), withheld: 'locked' },
    { ...field('zone', 'b', 'a'), withheld: 'immutable' },
  ]);
  const promote = (chosen, user = 'team-a-dev') =>
    portal.as(user).promoteToResource({
      params: target,
      body: { uid, from, differences: chosen },
    });
  for (const { withheld, ...difference } of differences.filter(d => d.withheld))
    await expect(promote([difference]), withheld).rejects.toThrow(
      'is not carried over',
    );
  for (const stale of [field('size', 1, 4), field('size', 2, 5)])
    await expect(promote([stale])).rejects.toMatchObject({ status: 409 });
  await expect(
    promote([field('size', 1, 5)], 'platform-viewer'),
  ).rejects.toMatchObject({ status: 403 });
  await expect(
    team.compareResource({
      params: source,
      query: { ...to, namespace: theirs },
    }),
  ).rejects.toMatchObject({ status: 403 });

  const promoted = await promote([field('size', 1, 5)]);
  expect(await changeOf(team, promoted)).toMatchObject({
    ...target,
    action: 'edit',
    diff: [field('size', 1, 5)],
    warnings: ['This is production.'],
  });
  const live = (await cluster.get(refTo(offer.type, 'shop', production))).spec;
  expect([live.size, live.note, live.zone]).toEqual([5, undefined, 'b']);
  await plugin.stop();
});
