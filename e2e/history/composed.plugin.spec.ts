import { annotations } from '@crossplane-portal/plugin-crossplane-portal-common';
import { COMPOSITION, refTo } from 'sandbox';
import { expect, unique } from '../harness';
import {
  addComposition,
  goTemplate,
  needsCrossplane,
  part,
  revisionsOf,
  using,
} from '../preview/fixtures';
import { untilListed, untilOffered } from '../security/widgets';
import { approval, expectStory, historyOf, idOf, test } from './fixtures';

const SIZE = '.observed.composite.resource.spec.size';

test('a claim has one history, without what Crossplane copies between it and its XR', async ({
  governed,
  scratch,
  cluster,
}) => {
  const { team, plugin, edit, namespace } = await governed([]);
  const offer = await scratch.offer({
    kind: 'XGadget',
    claim: 'Gadget',
    spec: { type: 'object', properties: { size: { type: 'integer' } } },
  });
  await untilOffered(plugin.portal, offer.name, namespace);
  const name = unique('gadget');
  const params = { cluster: 'local', offering: offer.name, namespace, name };
  const ref = refTo(offer.claimType!, name, namespace);
  await team.createResource({ body: { ...params, spec: { size: 1 } } });
  await cluster.untilReady(ref);
  await revisionsOf(cluster, offer.name);
  await edit(params, { size: 2 });

  await cluster.patch(refTo(COMPOSITION, offer.name), {
    metadata: { labels: { channel: 'next' } },
  });
  const [, second] = await revisionsOf(cluster, offer.name, 2);
  const patch = (spec: object) =>
    cluster.kubectl(
      ...['patch', `gadgets.${offer.group}`, name, '-n', namespace],
      ...['--type=merge', '-p', JSON.stringify({ spec })],
    );
  await patch({ size: 3 });
  await expect
    .poll(async () => (await team.getResource({ params })).composition.revision)
    .toBe(second);
  const pinned = await team.setRevision({ params, body: { revision: second } });
  await team.revertChange(idOf(pinned));
  await patch({ compositionUpdatePolicy: 'Manual' });
  await team.deleteResource({ params });
  await cluster.untilGone(ref);

  await expectStory(team, params, 10_000).toEqual([
    'create applied team-a-dev',
    'edit applied team-a-dev',
    'edit applied kubectl-patch',
    'revision applied team-a-dev',
    'revision applied team-a-dev',
    'revision applied kubectl-patch',
    'delete applied team-a-dev',
  ]);
  const { items } = await plugin.portal
    .as('platform-admin')
    .listChanges({ query: { offering: offer.name } });
  expect(items).toHaveLength(7);
});

test('what Crossplane does to a nested resource is no change, and it has no deletion on expiry', async ({
  governed,
  scratch,
  cluster,
  state,
}) => {
  needsCrossplane(state);
  const { team, plugin, create, edit, offer, addressOf, refOf } =
    await governed([]);
  const inner = addressOf();
  const nested = part(
    'inner',
    `    ${annotations.expiresAt}: "2020-01-01"
    ${annotations.onExpiry}: delete
spec:
  crossplane: {compositionRef: {name: ${offer.name}}}
  {{- if gt (int ${SIZE}) 15 }}
  size: {{ ${SIZE} }}
  extra: 1
  {{- end }}`,
    { ...offer.type, metadata: `name: ${inner.name}` },
  );
  const outer = await addComposition(cluster, scratch, offer.type, [
    goTemplate(nested),
  ]);
  const params = addressOf();
  await expect(() =>
    create({ size: 20, ...using(outer) }, {}, params),
  ).toPass();
  const untilSize = (size: number) =>
    cluster.until(refOf(inner), `${size}`, ({ spec }) => spec.size === size);
  await untilSize(20);
  for (const [size, result] of [
    [30, 30],
    [5, 10],
  ]) {
    await edit(params, { size });
    await untilSize(result);
  }
  await cluster.kubectl(
    ...['patch', offer.name, inner.name, '-n', inner.namespace],
    ...['--type=merge', '-p', '{"spec": {"ratio": 2}}'],
  );

  await expectStory(team, inner).toContain('edit applied kubectl-patch');
  expect(await historyOf(team, inner)).toMatchObject([
    { allowed: { revert: false } },
  ]);
  expect(await untilListed(plugin.portal, inner)).not.toHaveProperty(
    'onExpiry',
  );
});

test('an approved change is outdated if its Composition has come to delete a part for it', async ({
  governed,
  scratch,
  cluster,
  state,
}) => {
  needsCrossplane(state);
  const { plugin, create, edit, offer, addressOf, refOf } = await governed(
    [approval()],
    { config: [{ crossplanePortal: { limits: { previewSeconds: 120 } } }] },
  );
  const upTo = (size: number) => [
    goTemplate(
      `{{- if lt (int ${SIZE}) ${size} }}${part('cache', 'data: {a: b}')}{{- end }}`,
    ),
  ];
  const name = await addComposition(cluster, scratch, offer.type, upTo(99));
  const params = addressOf();
  await expect(() => create(using(name), {}, params)).toPass();
  await cluster.untilReady(refOf(params));
  const held = await edit(params, { size: 30 });
  expect(held.preview).toMatchObject({ state: 'complete', destructive: false });

  await cluster.patch(refTo(COMPOSITION, name), {
    spec: { pipeline: upTo(25) },
  });
  await expect
    .poll(
      async () =>
        (await edit(params, { size: 30 }, { dryRun: true })).preview
          ?.destructive,
    )
    .toBe(true);
  expect(
    await plugin.portal.as('platform-admin').approveChange(idOf(held)),
  ).toMatchObject({
    state: 'outdated',
    note: expect.stringContaining('would now delete parts'),
  });
  expect((await cluster.get(refOf(params))).spec.size).toBe(10);
});
