import { diagnose } from '../cause/diagnose';
import {
  condition,
  CREATED,
  CREATING,
  node,
  READY,
  SYNCED,
  unsynced,
} from '../testTrees';
import { judge } from './judge';
import { DEFAULT_LIMITS } from './limits';
import { NO_MEMORY } from './memory';

const START = Date.parse(CREATED);
const HOUR = 3600;
const PAUSED = { annotations: { 'crossplane.io/paused': 'true' } };
const timeAt = seconds => new Date(START + seconds * 1000).toISOString();
const dated = (said, seconds) => ({
  ...said,
  lastTransitionTime: timeAt(seconds),
});

let memory;
let watched;
beforeEach(() => {
  [memory, watched] = [NO_MEMORY, false];
});

/** Looks at a tree so many seconds after its creation. */
function at(seconds, tree) {
  const judgement = judge(tree, memory, {
    now: START + seconds * 1000,
    watched,
    limits: DEFAULT_LIMITS,
    settleMs: 30_000,
    blockers: [],
  });
  [memory, watched] = [judgement.memory, true];
  const { health, trouble, reviewAt, evidence } = judgement;
  const cause = diagnose(tree, evidence)?.cause;
  // What the page words is what the lists and the notifications count.
  expect(cause?.actor).toBe(trouble ? trouble.actor : cause?.actor);
  return {
    health,
    ...cause,
    trouble,
    reviewAt: reviewAt && (reviewAt - START) / 1000,
  };
}

function xr(ready, parts = [], { generation = 1, ...metadata } = {}) {
  return node(
    'composite',
    {
      metadata: { generation, ...metadata },
      conditions: [ready, { ...SYNCED, observedGeneration: generation }],
    },
    ...parts,
  );
}
const managed = (conditions, metadata = {}) =>
  node('managed', { conditions, metadata });
const fine = managed([READY, SYNCED]);
const broken = managed([READY, unsynced('update failed: denied')]);
const pods = (available, generation = 1) =>
  node('other', {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    name: 'web',
    metadata: {
      generation,
      ownerReferences: [
        {
          apiVersion: 'v1',
          kind: 'Stack',
          name: 's',
          uid: 's',
          controller: true,
        },
      ],
    },
    spec: { replicas: 3 },
    status: { replicas: 3, updatedReplicas: 3, availableReplicas: available },
  });
const NO_MATCH = unsynced(
  'cannot resolve references: mg.Spec.ForProvider.VPCID: no resources matched selector',
);

describe('a resource that was ready', () => {
  beforeEach(() => at(10, xr(READY, [pods(3)])));

  it('is failing once it has been unready for the grace period', () => {
    const down = xr(CREATING, [pods(0)]);
    expect(at(HOUR, down)).toMatchObject({
      health: 'updating',
      actor: 'nobody',
      reviewAt: HOUR + 60,
    });
    expect(at(HOUR + 59, down).trouble).toBeUndefined();
    expect(at(HOUR + 60, down)).toMatchObject({
      health: 'failing',
      code: 'no-longer-ready',
      actor: 'platform',
      object: { name: 'web' },
      message: expect.stringContaining('0 of 3'),
    });
    expect(at(HOUR + 70, xr(READY, [pods(3)]))).toEqual({ health: 'ready' });
  });

  it('is failing too when an edit took it down', () => {
    const down = xr(CREATING, [pods(0, 2)], { generation: 2 });
    at(100, down);
    expect(at(160, down).health).toBe('failing');
  });

  it('is degraded when a part breaks down and the XR does not notice', () => {
    at(100, xr(READY, [pods(0)]));
    expect(at(160, xr(READY, [pods(0)]))).toMatchObject({
      health: 'degraded',
      code: 'no-longer-ready',
    });
  });

  it('takes a restart of its pods for no breakdown, though no spec in the tree changes', () => {
    const restarting = node('other', {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      name: 'web',
      metadata: { generation: 1 },
      spec: { replicas: 3 },
      status: { replicas: 4, updatedReplicas: 1, availableReplicas: 3 },
    });
    at(100, xr(READY, [restarting]));
    expect(at(400, xr(READY, [restarting])).health).toBe('updating');
    expect(
      at(100 + DEFAULT_LIMITS.wait / 1000, xr(READY, [restarting])).health,
    ).toBe('degraded');
  });

  it('gives a rollout under a ready XR the whole wait', () => {
    const rolling = xr(READY, [pods(2, 2)]);
    at(100, rolling);
    expect(at(1000, rolling).health).toBe('ready');
    expect(at(100 + HOUR, rolling).health).toBe('degraded');
  });

  it('gives a new part the whole wait, while the old ones stay ready', () => {
    const added = managed([CREATING, SYNCED], {
      creationTimestamp: timeAt(100),
    });
    const growing = old => xr(CREATING, [old, added], { generation: 2 });
    at(100, growing(pods(3)));
    expect(at(1000, growing(pods(3))).health).toBe('updating');
    expect(at(1001, growing(pods(0))).health).toBe('failing');
  });

  it('is dated by its condition when it went down out of sight', () => {
    watched = false;
    expect(at(HOUR, xr(dated(CREATING, 600), [pods(0)])).health).toBe(
      'failing',
    );
  });

  it('shows a part that breaks down under a pause', () => {
    const paused = available => xr(READY, [pods(available)], PAUSED);
    expect(at(100, paused(3))).toMatchObject({
      code: 'paused',
      trouble: undefined,
    });
    at(200, paused(0));
    expect(at(260, paused(0))).toMatchObject({
      health: 'paused',
      trouble: { code: 'no-longer-ready' },
    });
  });
});

describe('a wait', () => {
  it('ends as a failure at the limit', () => {
    const tree = xr(CREATING, [managed([NO_MATCH])]);
    expect(at(1, tree)).toMatchObject({
      health: 'provisioning',
      reviewAt: HOUR,
    });
    expect(at(HOUR, tree)).toMatchObject({
      health: 'failing',
      code: 'overdue',
      actor: 'platform',
      message: expect.stringMatching(/over 1 hour: .*no resources matched/),
    });
  });

  it('that began months before the first look is over at once, also under a ready XR', () => {
    const tree = xr(READY, [managed([dated(NO_MATCH, 5)])]);
    expect(at(2000 * HOUR, tree)).toMatchObject({
      health: 'degraded',
      code: 'overdue',
    });
  });

  it('of an old resource is not dated by its creation', () => {
    const tree = xr(dated(CREATING, 2000 * HOUR - 5));
    expect(at(2000 * HOUR, tree).trouble).toBeUndefined();
  });

  it('starts anew once an error is mended', () => {
    const waits = managed([dated(NO_MATCH, 1)]);
    at(1, xr(CREATING, [waits, broken]));
    expect(at(5 * HOUR, xr(CREATING, [waits, fine]))).toMatchObject({
      health: 'provisioning',
      reviewAt: 6 * HOUR,
    });
  });

  it('for an edit that Crossplane never takes up ends too', () => {
    const behind = node('composite', {
      metadata: { generation: 2 },
      conditions: [READY, { ...SYNCED, observedGeneration: 1 }],
    });
    expect(at(10, behind).health).toBe('updating');
    expect(at(10 + HOUR, behind)).toMatchObject({
      health: 'degraded',
      message: expect.stringContaining('check that Crossplane is running'),
    });
  });

  it('for a silent provider ends after five minutes', () => {
    const tree = xr(CREATING, [managed([])]);
    expect(at(60, tree)).toMatchObject({ code: 'waiting', reviewAt: 300 });
    expect(at(300, tree)).toMatchObject({
      health: 'failing',
      code: 'no-controller',
    });
  });
});

describe('a deletion', () => {
  const deleting = {
    deletionTimestamp: CREATED,
    finalizers: ['finalizer.managedresource.crossplane.io'],
  };
  const over = conditions =>
    xr(READY, [managed(conditions, deleting)], deleting);

  it('that its provider does not begin is the platform team’s after five minutes', () => {
    const tree = over([READY, SYNCED]);
    expect(at(250, tree)).toMatchObject({ trouble: undefined, reviewAt: 300 });
    expect(at(300, tree)).toMatchObject({
      health: 'deleting',
      trouble: { code: 'deletion-held', actor: 'platform' },
      message: expect.stringContaining('its provider is running'),
    });
  });

  it('that has begun has until the limit', () => {
    const tree = over([condition('Ready', 'False', 'Deleting'), SYNCED]);
    expect(at(HOUR - 1, tree)).toMatchObject({
      actor: 'nobody',
      reviewAt: HOUR,
    });
    expect(at(HOUR, tree).trouble).toMatchObject({ actor: 'platform' });
  });
});

describe('failures that keep coming', () => {
  const flap = (turns, bad, good) => {
    for (let turn = 0; turn < turns; turn++) {
      at(100 + 4 * turn, bad);
      at(103 + 4 * turn, good);
    }
    return 103 + 4 * (turns - 1);
  };

  it.each([
    ['an error', xr(READY, [broken]), xr(READY, [fine])],
    ['lost readiness', xr(CREATING, [pods(0)]), xr(READY, [pods(3)])],
  ])('count as one, with %s, until it has been calm', (_, bad, good) => {
    at(10, good);
    const end = flap(10, bad, good);
    expect(at(end, good)).toMatchObject({
      health: 'degraded',
      code: 'keeps-failing',
      reviewAt: end + 10,
    });
    expect(at(end + 10, good)).toEqual({ health: 'ready' });
  });

  it('are forgiven while they are brief', () => {
    const good = xr(READY, [fine]);
    at(10, good);
    expect(at(flap(5, xr(READY, [broken]), good), good).health).toBe('ready');
  });

  it('are forgiven when it first turns ready', () => {
    const end = flap(20, xr(CREATING, [broken]), xr(CREATING, [fine]));
    expect(at(end, xr(READY, [fine])).health).toBe('ready');
  });
});

it('names the failing part of a paused resource', () => {
  expect(at(10, xr(READY, [broken], PAUSED))).toMatchObject({
    health: 'paused',
    code: 'child-error',
    trouble: { code: 'child-error' },
  });
});

it('says that it cannot tell after an edit on Crossplane 1, and waits', () => {
  const claim = generation =>
    node('claim', { metadata: { generation }, conditions: [READY, SYNCED] });
  expect(at(10, claim(3)).health).toBe('ready');
  expect(at(100, claim(4))).toMatchObject({
    health: 'updating',
    message: expect.stringContaining('cannot tell'),
    reviewAt: 160,
  });
  expect(at(160, claim(4)).health).toBe('ready');
});

describe('a function’s own condition', () => {
  const said = (reason, type = 'ImageReady') =>
    dated(condition(type, 'False', reason, 'The image is not there'), 100);
  const saying = (ready, own) =>
    at(200, node('composite', { conditions: [ready, SYNCED, own] }));

  it.each([
    ['FailedToCreate', CREATING, 'failing', 'platform'],
    ['InvalidImage', CREATING, 'failing', 'requester'],
    ['FailedToCreate', dated(READY, 100), 'degraded', 'platform'],
    ['Building', CREATING, 'provisioning', 'nobody'],
  ])('with the reason %s is the cause', (reason, ready, health, actor) => {
    expect(saying(ready, said(reason))).toMatchObject({
      health,
      actor,
      message: expect.stringContaining('“The image is not there”'),
    });
  });

  it.each([
    ['is left over', dated(READY, 150), said('FailedToCreate')],
    ['is good news', READY, said('NoErrors', 'Degraded')],
    ['names what has not happened', READY, said('NoConflicts', 'Settled')],
    [
      'denies its own bad type',
      READY,
      said('QuotaNotExceeded', 'QuotaExceeded'),
    ],
    ['only informs', READY, said('Disabled', 'BackupsEnabled')],
  ])('that %s is none', (_, ready, own) => {
    expect(saying(ready, own)).toEqual({ health: 'ready' });
  });
});

it.each([READY, CREATING])(
  'takes a rollout under an XR with %j for an update, up to the wait limit',
  ready => {
    const rolling = node('other', {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      name: 'web',
      metadata: { generation: 2 },
      spec: { replicas: 3 },
      status: { replicas: 4, updatedReplicas: 3, availableReplicas: 3 },
    });
    expect(at(0, xr(READY, [pods(3)])).health).toBe('ready');
    at(10, xr(ready, [rolling]));
    const limit = 10 + DEFAULT_LIMITS.wait / 1000;
    expect(at(limit - 1, xr(ready, [rolling]))).toMatchObject({
      health: 'updating',
      actor: 'nobody',
      object: { name: 'web' },
    });
    expect(at(limit, xr(ready, [rolling])).code).toBe('overdue');
  },
);
