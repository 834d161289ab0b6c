import { annotations } from '@crossplane-portal/plugin-crossplane-portal-common';
import { parse, stringify } from 'yaml';
import { GitHubStandIn } from '../gitops/GitHubStandIn';
import { expect, plantedPassword } from '../harness';
import {
  approval,
  expectState,
  expectStory,
  field,
  historyOf,
  idOf,
} from '../history/fixtures';
import {
  addComposition,
  goTemplate,
  needsCrossplane,
  part,
  using,
} from '../preview/fixtures';
import { untilOffered } from '../security/widgets';
import { refused, scriptFor, test } from './fixtures';

const TEXT = { type: 'string' };

test('a manifest creates, repeats without a trace, and updates', async ({
  scripted,
  cluster,
}) => {
  const { apply, send, wait, manifestOf, team, params, ref, plugin } =
    await scripted([]);
  expect(await apply({ size: 5 }, { dryRun: true })).toMatchObject({
    defaultedSpec: { size: 5, ratio: 1 },
    cost: { after: 5 },
  });
  expect(await cluster.find(ref)).toBeUndefined();

  const first = { size: 5, extra: 1 };
  const twice = await Promise.all([
    apply(first, { reason: 'First' }),
    apply(first, { reason: 'First' }),
  ]);
  expect(twice[0].uid).toBe(twice[1].uid);
  await wait();
  const made = await cluster.get(ref);
  for (const body of [JSON.stringify(manifestOf(first)), stringify(made)]) {
    const repeat = await send(body);
    expect([repeat.change, repeat.warnings]).toEqual([undefined, []]);
  }

  const diff = [{ path: ['spec', 'extra'], before: 1 }, field('size', 5, 10)];
  expect((await apply({}, { dryRun: true })).diff).toEqual(diff);
  await apply({});
  expect((await apply({})).change).toBeUndefined();
  expect((await cluster.get(ref)).spec).toEqual({
    size: 10,
    ratio: 1,
    crossplane: made.spec.crossplane,
  });
  expect(await historyOf(team, params)).toMatchObject([
    { action: 'edit', state: 'applied', diff },
    { action: 'create', state: 'applied', reason: 'First' },
  ]);
  await expect
    .poll(() => plugin.auditEvents(params.name))
    .toContainEqual(
      expect.objectContaining({ event: 'apply-manifest', ...params }),
    );
});

test("what an action set, a lock gave or a mask hides is kept, and a claim's Secret too", async ({
  portal,
  scratch,
  cluster,
}) => {
  const offer = await scratch.offer({
    claim: 'Login',
    annotations: {
      [annotations.actions]: stringify([
        { name: 'rotate', title: 'Rotate', set: { 'spec.rotatedAt': 'now' } },
      ]),
    },
    spec: {
      type: 'object',
      properties: {
        note: TEXT,
        password: TEXT,
        rotatedAt: TEXT,
        by: { ...TEXT, 'x-ui-default': 'user', 'x-ui-locked': true },
      },
    },
  });
  await untilOffered(portal, offer.name, 'team-a');
  const { apply, send, manifestOf, wait, params, ref } = scriptFor(portal, {
    ...offer,
    type: offer.claimType,
  });
  scratch.track(ref);
  const [password, next] = [plantedPassword(), plantedPassword()];
  const specNow = async () => (await cluster.get(ref)).spec;
  await apply({ password, note: 'a' });
  await portal
    .as('team-a-dev')
    .runAction({ params: { ...params, action: 'rotate' }, body: {} });
  await wait();
  const { note: _, ...kept } = await specNow();
  expect(kept).toMatchObject({
    password,
    rotatedAt: expect.any(String),
    by: 'user:default/team-a-dev',
    writeConnectionSecretToRef: { name: `${params.name}-connection` },
  });

  await portal
    .as('platform-admin')
    .applyManifest({ params, body: stringify(manifestOf({})) });
  expect(await specNow()).toEqual(kept);

  // A right guess and a wrong one get the same answer.
  for (const guess of [password, next]) {
    const { change, warnings } = await apply({ password: guess });
    expect([change, warnings]).toEqual([
      undefined,
      [expect.stringContaining('spec.password is masked')],
    ]);
  }
  await apply({ password: next, rotatedAt: null }, { replaceMasked: true });
  expect(await specNow()).toEqual({
    ...kept,
    password: next,
    rotatedAt: undefined,
  });
  await expect(apply({ by: 'me' })).rejects.toMatchObject(
    refused(422, 'spec.by'),
  );
  await expect(
    send({ ...manifestOf({}), ...offer.type }),
  ).rejects.toMatchObject(refused(422, 'metadata.namespace'));
});

test("the portal's annotations are declared, and no other is written", async ({
  scripted,
  cluster,
}) => {
  const { apply, ref } = await scripted([]);
  const metadata = {
    labels: { tier: 'gold' },
    annotations: {
      [annotations.components]: 'shop, cart',
      [annotations.expiresAt]: '2099-01-31',
      [annotations.onExpiry]: 'delete',
      [annotations.requestedBy]: 'user:default/another',
    },
  };
  expect(await apply({}, {}, metadata)).toMatchObject({
    components: ['component:default/shop', 'component:default/cart'],
    expiresAt: '2099-01-31',
    onExpiry: 'delete',
    warnings: [expect.stringMatching(/does not write .*: tier\.$/)],
  });
  expect((await apply({}, {}, metadata)).change).toBeUndefined();
  await cluster.patch(ref, { metadata: { annotations: { theirs: 'yes' } } });

  await apply({});
  const { labels, annotations: notes } = (await cluster.get(ref)).metadata;
  expect(labels?.tier).toBeUndefined();
  expect(notes).toEqual({
    theirs: 'yes',
    [annotations.requestedBy]: 'user:default/team-a-dev',
    [annotations.requestId]: expect.any(String),
  });
});

test('a manifest that cannot be applied is refused with its cause', async ({
  scripted,
  cluster,
}) => {
  const deny = { name: 'no', when: 'object.spec.size > 99', effect: 'deny' };
  const { send, manifestOf, plugin, params, ref, offer } = await scripted([
    { ...deny, message: 'Too large.' },
  ]);
  const good = manifestOf({});
  const noted = (key: string, value: unknown) =>
    manifestOf({}, { annotations: { [key]: value } });
  const cases = [
    ['', 422, '--data-binary @FILE'],
    ['database.yaml', 422, '--data-binary @FILE'],
    [stringify(good).replaceAll('\n', ''), 422, 'drops line breaks'],
    [`${stringify(good)}---\n${stringify(good)}`, 422, 'second document'],
    ['#'.repeat(1024 * 1024 + 1), 413, '1 MiB'],
    [{ ...good, spec: undefined }, 422, 'spec: Give the settings'],
    [{ ...good, sepc: {} }, 422, 'Did you mean "spec"?'],
    [{ ...good, kind: 'Secret' }, 404, 'no offering of the kind Secret'],
    [{ ...good, apiVersion: `${offer.group}/v9` }, 422, good.apiVersion],
    [manifestOf({}, { name: 'A_b' }), 422, 'metadata.name'],
    [manifestOf({}, { namespace: undefined }), 422, 'metadata.namespace'],
    [manifestOf({}, { ownerReferences: [] }), 422, 'ownerReferences'],
    [noted('crossplane.io/external-name', 'x'), 422, 'external-name'],
    [noted('crossplane-portal.io/expires', 'x'), 422, 'cannot set this'],
    [noted(annotations.expiresAt, 'soon'), 422, 'Use a date'],
    [noted(annotations.onExpiry, 'keep'), 422, 'only value is delete'],
    [noted('a', 1), 422, 'in quotes'],
    [manifestOf({ size: 'big' }), 422, 'spec.size'],
    [manifestOf({ sise: 1 }), 422, 'spec.sise'],
    [manifestOf({ size: 100 }), 422, 'Too large.'],
  ] as const;
  for (const [body, status, message] of cases)
    await expect
      .soft(send(body), message)
      .rejects.toMatchObject(refused(status, message));
  await expect(send(good, { namespace: 'team-a' })).rejects.toMatchObject(
    refused(422, 'the query names team-a'),
  );
  await expect(send(good, { dryrun: true })).rejects.toMatchObject(
    refused(400, 'dryrun'),
  );
  await expect(
    plugin.portal
      .as('team-b-dev')
      .applyManifest({ params, body: stringify(good) }),
  ).rejects.toMatchObject({ status: 403 });
  expect(await cluster.find(ref)).toBeUndefined();

  const { namespace } = params;
  await send(manifestOf({}, { namespace: undefined }), { namespace });
  expect(await cluster.find(ref)).toBeDefined();
});

test('a repeat asks for no second approval, and the wait holds until the first', async ({
  scripted,
}) => {
  const { apply, wait, team, params, plugin } = await scripted([approval()]);
  const admin = plugin.portal.as('platform-admin');
  for (const size of [30, 40]) {
    const held = await apply({ size });
    expect(held.change.state).toBe('awaiting-approval');
    expect((await apply({ size })).change).toEqual(held.change);
    const waiting = wait();
    await expect(wait({ timeoutSeconds: 1 })).rejects.toMatchObject(
      refused(408, `${held.change.id} has the state awaiting-approval`),
    );
    await admin.approveChange(idOf(held));
    expect(await waiting).toMatchObject({ resource: { health: 'ready' } });
    expect((await apply({ size })).change).toBeUndefined();
  }

  const held = await apply({ size: 50 });
  const waiting = wait().catch(error => error);
  await expect(wait({ timeoutSeconds: 1 })).rejects.toMatchObject({
    status: 408,
  });
  await admin.rejectChange(idOf(held));
  const rejected = refused(409, 'has the state rejected');
  expect(await waiting).toMatchObject(rejected);
  await expect(wait({ change: held.change.id })).rejects.toMatchObject(
    rejected,
  );
  await expectStory(team, params).toEqual([
    'create applied team-a-dev',
    'edit applied team-a-dev',
    'edit rejected team-a-dev',
  ]);
});

test("a request that the caller's next one has overtaken does not fail the wait", async ({
  scripted,
}) => {
  const { apply, wait, plugin } = await scripted([approval()]);
  const admin = plugin.portal.as('platform-admin');
  await apply({ size: 30 });
  const latest = await apply({ size: 40 });
  const waiting = wait().catch(error => error);
  await expect(wait({ timeoutSeconds: 1 })).rejects.toMatchObject({
    status: 408,
  });
  await admin.approveChange(idOf(latest));
  expect(await waiting).toMatchObject({ reached: 'ready' });
});

test('a date that has passed does not have a resource deleted', async ({
  scripted,
  cluster,
}) => {
  const { apply, ref } = await scripted([]);
  const until = (date: string) => ({
    annotations: {
      [annotations.expiresAt]: date,
      [annotations.onExpiry]: 'delete',
    },
  });
  const passed = refused(422, 'has passed');
  await expect
    .soft(apply({}, { dryRun: true }, until('2020-01-31')))
    .rejects.toMatchObject(passed);
  // As if its owner had extended it on its page.
  await apply({}, {}, until('2099-01-31'));
  await expect(apply({}, {}, until('2020-01-31'))).rejects.toMatchObject(
    passed,
  );
  expect((await cluster.get(ref)).metadata).toMatchObject(until('2099-01-31'));
});

test('a manifest is read as UTF-8 whatever its type, and a refusal quotes no password', async ({
  portal,
  scratch,
  cluster,
}) => {
  const offer = await scratch.offer({
    spec: {
      type: 'object',
      properties: { note: TEXT, password: { ...TEXT, maxLength: 8 } },
    },
  });
  await untilOffered(portal, offer.name, 'team-a');
  const { send, manifestOf, ref } = scriptFor(portal, offer);
  scratch.track(ref);
  const password = plantedPassword();
  for (const start of ['', '*', '!', '!!', '!a!', '|', '>', '@', ']', '"a" ']) {
    const text = stringify(manifestOf({ password }));
    const error = await send(text.replace(password, start + password)).catch(
      thrown => thrown,
    );
    expect.soft(error.status, start).toBe(422);
    expect.soft(error.message, start).not.toContain(password);
  }

  const note = 'Zoë’s café';
  const authorization = `Bearer ${await portal.token('team-a-dev')}`;
  for (const type of ['text/plain; charset=ISO-8859-1', 'application/json']) {
    const { status } = await fetch(
      `${portal.url}/api/crossplane-portal/v1/apply/local`,
      {
        method: 'POST',
        headers: { authorization, 'content-type': type },
        body: JSON.stringify(manifestOf({ note })),
      },
    );
    expect([status, (await cluster.get(ref)).spec.note]).toEqual([200, note]);
  }
});

test('a repeat opens no second pull request, and the wait holds until the cluster has it', async ({
  scripted,
  cluster,
}) => {
  const host = await new GitHubStandIn().start();
  const { apply, wait, team, params } = await scripted([], {
    delivery: { mode: 'pull-request', repository: host.repository },
    config: [
      {
        integrations: host.integration,
        crossplanePortal: { gitPollSeconds: 1 },
      },
    ],
  });
  const path = `local/${params.namespace}/widget-${params.name}.yaml`;
  const briefly = () => wait({ timeoutSeconds: 1 }).catch(error => error);
  for (const spec of [{ size: 5, extra: 1 }, { size: 6 }]) {
    const { pullRequest, change } = await apply(spec);
    const same = { pullRequest: { url: pullRequest.url }, change };
    expect(await apply(spec)).toMatchObject(same);
    expect(await briefly()).toMatchObject(
      refused(408, `${pullRequest.url} is open`),
    );
    host.merge(host.pullAt(pullRequest.url));
    await expect.poll(briefly).toMatchObject(refused(408, 'is merged'));
    expect(await apply(spec)).toMatchObject(same);

    const waiting = wait();
    const stored = parse(host.filesOn('main')[path]);
    expect(stored.spec).toEqual(spec);
    await cluster.apply(stored, 'kustomize-controller');
    expect(await waiting).toMatchObject({ reached: 'ready' });
    await expectState(team, { change }).toBe('applied');
    expect((await apply(spec)).change).toBeUndefined();
  }
  expect(await historyOf(team, params)).toHaveLength(2);
  host.stop();
});

test('a change of Composition that cannot be previewed needs the id of that very change', async ({
  portal,
  scratch,
  cluster,
}) => {
  const offer = await scratch.offer({
    spec: { type: 'object', properties: { note: TEXT } },
  });
  const other = await addComposition(cluster, scratch, offer.type, [
    goTemplate('{{- /* nothing */ -}}'),
  ]);
  await untilOffered(portal, offer.name, 'team-a');
  const { apply, wait } = scriptFor(portal, offer);
  await expect(() => apply(using(offer.name))).toPass();
  await wait();

  const { previewId } = await apply(using(other), { dryRun: true });
  await expect(apply(using(other))).rejects.toMatchObject(
    refused(409, `previewId=${previewId}.`),
  );
  await expect(
    apply({ ...using(other), note: 'more' }, { previewId }),
  ).rejects.toMatchObject(refused(409, 'may delete parts'));
  expect(await apply(using(other), { previewId })).toMatchObject({
    change: { state: 'applied' },
  });
  await wait();
  expect((await apply(using(other), { previewId })).change).toBeUndefined();

  // Someone moves it back, and the pipeline still has the id.
  const back = await apply(using(offer.name), { dryRun: true });
  await apply(using(offer.name), { previewId: back.previewId });
  await wait();
  await expect(apply(using(other), { previewId })).rejects.toMatchObject(
    refused(409, 'may delete parts'),
  );
});

test('leaving out a field that a part depends on is refused until its loss is accepted', async ({
  state,
  governed,
  scratch,
  cluster,
}) => {
  needsCrossplane(state);
  const { plugin } = await governed([]);
  const offer = await scratch.offer({
    composition: false,
    spec: { type: 'object', properties: { cache: TEXT } },
  });
  await addComposition(cluster, scratch, offer.type, [
    goTemplate(
      `{{ if (getCompositeResource .).spec.cache }}${part('cache', 'data: { a: b }')}{{ end }}`,
    ),
  ]);
  await untilOffered(plugin.portal, offer.name, 'team-a');
  const { apply, wait, ref } = scriptFor(plugin.portal, offer);
  await expect(() => apply({ cache: 'small' })).toPass();
  await wait();

  const error = await apply({}).catch(thrown => thrown);
  expect(error).toMatchObject(refused(409, /deletes ConfigMap .* \(cache\)/));
  expect((await cluster.get(ref)).spec.cache).toBe('small');
  await apply({}, { previewId: error.params.previewId });
  await wait();
  const { spec } = await cluster.get(ref);
  expect(spec.crossplane.resourceRefs ?? []).toEqual([]);
});
