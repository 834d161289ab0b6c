import { NAMESPACE, refTo } from 'sandbox';
import { expect } from '../harness';
import { needsRenderer, part, test } from '../preview/fixtures';
import {
  at,
  FIRST,
  Fleet,
  LOCAL,
  note,
  partsIn,
  previewing as withRenderer,
  statesIn,
  stuck,
} from './fixtures';

const CHANGED = note('login') + note('settings', 'two');
const RENAMED = note('account') + note('settings');
const isSoaking = ({ step }) => step?.type === 'soaking';

test.beforeEach(({ state }) => needsRenderer(state));

test('held resources stay, move in waves, and each returns to its own revision', async ({
  cluster,
  scratch,
  team,
  previewing: { portal },
}) => {
  const fleet = await Fleet.start({ cluster, scratch, portal });
  await fleet.add({ a: {}, paused: {} });
  expect(statesIn(await fleet.hold())).toEqual({ a: 'moved', paused: 'moved' });
  await fleet.publish(CHANGED);
  await fleet.add({ b: {}, 'team-b/c': {} });
  expect(statesIn(await fleet.hold())).toMatchObject({
    a: 'already-there',
    b: 'moved',
  });
  await cluster.pause(fleet.named('paused'));
  const third = await fleet.publish(note('login') + note('settings', 'three'));
  const before = { a: 1, paused: 1, b: 2, c: 2 };
  expect(await fleet.positions()).toEqual(before);
  const params = fleet.address('a');
  expect((await team.getResource({ params })).composition.newer).toEqual({
    name: third,
    revision: 3,
    createdAt: expect.any(String),
  });

  const rollout = await fleet.rollOut({
    waves: [1, '50%', '100%'],
    soakSeconds: 1,
    reason: 'Newer settings',
  });
  const done = await fleet.until(rollout, 'done');
  expect(done.waves).toEqual([1, 2, 3]);
  expect(
    done.resources.map(one => [one.name, one.skipped ?? one.wave]),
  ).toEqual([
    ['a', 1],
    ['b', 2],
    ['paused', 'paused'],
    ['c', 3],
  ]);
  expect(await fleet.positions()).toEqual({ a: 3, paused: 1, b: 3, c: 3 });
  expect(
    (await team.getResource({ params })).composition.newer,
  ).toBeUndefined();

  const preview = await fleet.impact({ rollback: rollout.id });
  expect(preview).toMatchObject({
    total: 3,
    verdict: 'changes',
    warnings: [expect.stringContaining('cannot bring data back')],
  });
  const { preview: own } = await fleet.admin.getResourceImpact({
    params: { ...fleet.address('b'), id: preview.id },
  });
  expect(own.parts[1].fields).toEqual([
    { path: ['data', 'text'], before: 'three', after: 'two' },
  ]);
  await fleet.admin.rollBackRollout(at(rollout));
  await fleet.until(rollout, 'rolled-back');
  expect(await fleet.positions()).toEqual(before);

  const { items } = await team.getHistory({ params, query: {} });
  const moves = items.filter(({ action }) => action === 'revision');
  expect(moves.map(one => [one.state, one.requestedBy, one.reason])).toEqual(
    [
      `Rollback of rollout ${rollout.id}`,
      `Rollout ${rollout.id} to revision 3, wave 1: Newer settings`,
      expect.stringMatching(/^Hold /),
    ].map(reason => ['applied', 'user:default/platform-admin', reason]),
  );
  expect(moves[1].id).toBe(done.resources[0].change);
});

test('a revision that does not turn ready halts the first wave, and one that cannot be composed moves nobody', async ({
  cluster,
  scratch,
  previewing: { portal, notifications },
}) => {
  const fleet = await Fleet.start({ cluster, scratch, portal });
  await fleet.add({ a: {}, b: {} });
  await fleet.hold();
  await fleet.publish(FIRST + stuck('cache'));
  const rollout = await fleet.rollOut({ timeoutSeconds: 4 });
  const halted = await fleet.until(rollout, 'halted');
  expect(halted.cause).toMatch(
    /^1 resource failed in wave 1\. team-a\/a: .* within 4 s\./,
  );
  expect(statesIn(halted)).toEqual({ a: 'failed', b: 'pending' });
  expect(await fleet.positions()).toEqual({ a: 2, b: 1 });
  await expect
    .poll(() =>
      notifications.filter(({ payload }) => payload.scope.includes(rollout.id)),
    )
    .toMatchObject([
      {
        recipients: {
          entityRef: ['group:default/platform', 'user:default/platform-admin'],
        },
        payload: { description: expect.stringContaining('team-a/a') },
      },
    ]);

  // One that is unhealthy by now is left alone by the next rollout.
  await fleet.publish('{{ fail "no quota" }}');
  const refused = await fleet.until(
    await fleet.rollOut({ acceptDestructive: true }),
    'halted',
  );
  expect(statesIn(refused)).toEqual({ a: 'unhealthy', b: 'failed' });
  expect(refused.cause).toContain('no quota');
  await fleet.admin.resumeRollout(at(refused, { skipFailed: true }));
  expect(await fleet.until(refused, 'done')).toMatchObject({
    resources: [{}, { skipped: 'given-up' }],
    warnings: ['No resource was moved.'],
  });

  // It deletes only what the failed wave added, so that needs no acceptance.
  await fleet.admin.rollBackRollout(at(rollout));
  // A slow machine can take longer than this rollout's timeout, and then it is resumed.
  await expect(async () => {
    const { state } = await fleet.admin.getRollout({
      params: at(rollout).params,
    });
    if (state === 'halted') await fleet.admin.resumeRollout(at(rollout));
    expect(state).toBe('rolled-back');
  }).toPass({ timeout: 60_000 });
  expect(await fleet.positions()).toEqual({ a: 1, b: 1 });
  await fleet.untilAll(({ health }) => health === 'ready');
});

test('only an accepted loss is suffered, there and back, and never by a protected resource', async ({
  cluster,
  scratch,
  team,
  previewing: { portal },
}) => {
  const fleet = await Fleet.start({ cluster, scratch, portal });
  await fleet.add({ a: {}, b: {} });
  await fleet.hold();
  await team.setProtection({
    params: fleet.address('a'),
    body: { enabled: true },
  });
  const revision = await fleet.publish(RENAMED);
  const [{ loss }] = (await fleet.impact({ revision })).groups;

  const unaccepted = await fleet.until(
    await fleet.rollOut({ acceptDestructive: ['another'] }),
    'done',
  );
  expect(statesIn(unaccepted)).toEqual({ a: 'protected', b: 'destructive' });
  expect(unaccepted.resources[1].note).toContain('ConfigMap (login)');
  const rollout = await fleet.rollOut({ acceptDestructive: [loss] });
  expect((await fleet.until(rollout, 'done')).resources).toMatchObject([
    { skipped: 'protected' },
    { state: 'moved', wave: 1 },
  ]);

  await fleet.admin.rollBackRollout(at(rollout));
  expect((await fleet.until(rollout, 'halted')).cause).toContain(
    'would lose ConfigMap (account), and that was not accepted',
  );
  expect(await fleet.positions()).toEqual({ a: 1, b: 2 });
  const [back] = (await fleet.impact({ rollback: rollout.id })).groups;
  expect(partsIn(back)).toEqual(['delete account', 'create login']);
  await fleet.admin.resumeRollout(
    at(rollout, { acceptDestructive: [back.loss] }),
  );
  await fleet.until(rollout, 'rolled-back');
  expect(await fleet.positions()).toEqual({ a: 1, b: 1 });
  await team.setProtection({
    params: fleet.address('a'),
    body: { enabled: false },
  });
});

test('one rollout runs at a time, can be paused, and halts if a resource does not stay ready', async ({
  cluster,
  scratch,
  previewing: { portal },
}) => {
  const fleet = await Fleet.start({ cluster, scratch, portal });
  await fleet.add({ a: {}, b: {} });
  await fleet.hold();
  await fleet.publish(CHANGED);
  const started = await Promise.allSettled(
    [1, 2].map(() => fleet.rollOut({ soakSeconds: 3600 })),
  );
  expect(started.flatMap(one => one.reason?.status ?? [])).toEqual([409]);
  const rollout = started.find(({ status }) => status === 'fulfilled').value;

  await fleet.until(rollout, isSoaking);
  expect(await fleet.admin.pauseRollout(at(rollout))).toMatchObject({
    state: 'paused',
    allowed: { pause: false, resume: true, rollback: true, cancel: true },
  });
  await expect(fleet.rollOut()).rejects.toThrow(
    `${rollout.id} of ${fleet.offer.name} is paused`,
  );
  await fleet.admin.resumeRollout(at(rollout));
  await fleet.until(rollout, isSoaking);

  await cluster.pause(fleet.named('a'));
  expect((await fleet.until(rollout, 'halted')).cause).toContain(
    'did not stay ready',
  );
  await fleet.admin.cancelRollout(at(rollout));
  await expect(fleet.admin.resumeRollout(at(rollout))).rejects.toThrow(
    'is cancelled',
  );
  expect(await fleet.positions()).toEqual({ a: 2, b: 1 });
  const query = fleet.params;
  expect(
    (await fleet.admin.listRollouts({ params: LOCAL, query })).items,
  ).toMatchObject([
    { kind: 'rollout', state: 'cancelled' },
    { kind: 'hold', state: 'done', counts: { moved: 2 } },
  ]);
});

test('a rollout is narrowed by environment, namespace or team', async ({
  cluster,
  scratch,
  previewing: { portal },
}) => {
  const qa = await scratch.namespace('team-a');
  await cluster.patch(refTo(NAMESPACE, qa), {
    metadata: {
      annotations: { 'crossplane-portal.io/environment': 'qa' },
    },
  });
  const fleet = await Fleet.start({ cluster, scratch, portal });
  await fleet.add({ a: {}, 'team-b/b': {}, [`${qa}/c`]: {} });
  await fleet.hold();
  await fleet.publish(CHANGED);
  await expect(fleet.rollOut({ environments: ['stagin'] })).rejects.toThrow(
    'environments[0]: None of these resources is of stagin.',
  );
  for (const [scope, positions] of [
    [{ environments: ['qa'] }, { a: 1, b: 1, c: 2 }],
    [{ owners: ['team-b'] }, { a: 1, b: 2, c: 2 }],
    [{ namespaces: ['team-a'] }, { a: 2, b: 2, c: 2 }],
  ]) {
    const { resources } = await fleet.until(await fleet.rollOut(scope), 'done');
    expect(resources).toHaveLength(1);
    expect(await fleet.positions()).toEqual(positions);
  }
});

test('claims are held, previewed and moved like XRs', async ({
  cluster,
  scratch,
  previewing: { portal },
}) => {
  const template = (text: string) =>
    part('note', `data: { text: ${text} }`, { metadata: 'namespace: default' });
  const fleet = await Fleet.start(
    { cluster, scratch, portal },
    template('one'),
    {
      kind: 'XWidget',
      claim: 'Widget',
    },
  );
  await fleet.add({ a: {} });
  await fleet.hold();
  const revision = await fleet.publish(template('two'));
  const { groups, movesAtOnce } = await fleet.impact({ revision });
  expect([groups.map(partsIn), movesAtOnce]).toEqual([[['update note']], 0]);
  const rollout = await fleet.rollOut();
  expect(statesIn(await fleet.until(rollout, 'done'))).toEqual({ a: 'moved' });
  await fleet.untilAll(one => one.revision === revision);
  await fleet.admin.rollBackRollout(at(rollout));
  await fleet.until(rollout, 'rolled-back');
  await fleet.untilAll(one => one.revision === fleet.revisions[0]);
});

test('a move waits for the approval that a policy asks for, and one that it denies is skipped', async ({
  cluster,
  scratch,
  state,
  extraPlugin,
  previewing,
}) => {
  const fleet = await Fleet.start({
    cluster,
    scratch,
    portal: previewing.portal,
  });
  await fleet.add({ a: { size: 3 }, b: { size: 2 }, c: { size: 2 } });
  await fleet.hold();
  const rule = (effect: string, size: number) => ({
    name: effect,
    offerings: [fleet.offer.name],
    when: `object.spec.size == ${size}`,
    effect,
    message: `Size ${size} is special.`,
  });
  const policies = [
    rule('deny', 3),
    { ...rule('approve', 2), approvers: ['group:default/team-a'] },
  ];
  const { portal, stop } = await extraPlugin({
    clusters: withRenderer(state),
    config: [{ crossplanePortal: { policies } }],
  });
  fleet.admin = portal.as('platform-admin');
  await fleet.publish(CHANGED);
  await fleet.untilAll(({ health }) => health === 'ready');

  const rollout = await fleet.rollOut();
  const waitingFor = async (name: string) => {
    const { resources } = await fleet.until(
      rollout,
      now => statesIn(now)[name] === 'awaiting-approval',
    );
    return { id: resources.find(one => one.name === name).change };
  };
  const team = portal.as('team-a-dev');
  await team.approveChange({ params: await waitingFor('b'), body: {} });
  const last = await waitingFor('c');
  expect(await fleet.positions()).toEqual({ a: 1, b: 2, c: 1 });

  await fleet.admin.rollBackRollout(at(rollout));
  await team.approveChange({ params: await waitingFor('b'), body: {} });
  const { resources } = await fleet.until(rollout, 'rolled-back');
  expect(resources[0]).toMatchObject({
    skipped: 'cannot-change',
    note: 'Size 3 is special.',
  });
  expect((await team.getChange({ params: last })).state).toBe('withdrawn');
  expect(await fleet.positions()).toEqual({ a: 1, b: 1, c: 1 });
  await stop();
});
