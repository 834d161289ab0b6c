/* Replicas with the real judgement, memory and notifiers, over one database, one made-up cluster and a fake clock. */
import { EventEmitter } from 'node:events';
import { resourceKey } from '@crossplane-portal/plugin-crossplane-portal-common';
import knex from 'knex';
import { Judgements } from '../../index/Judgements';
import { Resources } from '../../index/Resources';
import {
  condition,
  CREATED,
  CREATING,
  node,
  READY,
  SYNCED,
  unsynced,
} from '../../model/testTrees';
import { openDatabase } from '../../store/database';
import { ActivityStore } from '../../store/activity/ActivityStore';
import { HealthHistory } from '../../store/HealthHistory';
import { HealthMemories } from '../../store/HealthMemories';
import { SentNotices } from '../../store/SentNotices';
import { ToldCauses } from '../../store/ToldCauses';
import { MemoryKeeper } from '../MemoryKeeper';
import { HealthNotifier } from './HealthNotifier';
import { Notices } from './Notices';
import { PlatformNotifier } from './PlatformNotifier';

const INSTALLED = Date.parse(CREATED);
const PLATFORM = 'group:default/platform';
const OLD = { creationTimestamp: new Date(INSTALLED - 5000).toISOString() };
const links = { resources: () => '/resources', resource: resourceKey };
const logger = { warn: () => {} };

let db;
/** The titles that the owners and the platform team got. */
let sent;
let platformGot;
let down;
let trees;
let notices;
let replicas;

async function send({ recipients, payload }) {
  if (down) throw new Error('down');
  (recipients.entityRef[0] === PLATFORM ? platformGot : sent).push(
    payload.title,
  );
}

const addressOf = ({ name, namespace }) => ({
  cluster: 'local',
  offering: 'dbs',
  namespace,
  name,
});

async function start() {
  const memories = new HealthMemories(db);
  const events = new EventEmitter();
  const cluster = {
    name: 'local',
    config: { delivery: { mode: 'direct', overrides: [] } },
    definitions: { xrd: () => undefined },
    reachability: { status: { state: 'connected' } },
    offerings: { synced: new Set(['dbs']) },
    owners: {
      environmentOf: () => undefined,
      of: namespace => [`group:default/${namespace}`],
      shownFor: namespace => `group:default/${namespace}`,
    },
    objects: {
      defined: () => ({
        xrd: { limits: {} },
        collection: { statusIn: () => ({ state: 'synced' }) },
      }),
      release: () => {},
    },
    usages: { of: () => [] },
    trees: {
      at: ({ name }) => trees.get(name),
      parentOf: ({ controllerUid }) => trees.get(controllerUid)?.object,
      addressOf,
      secretsOf: () => [],
    },
  };
  const see = address => {
    cluster.resources.touchAddress(address);
    cluster.resources.publish();
  };
  cluster.judgements = new Judgements(cluster, {
    remembered: (await memories.load(['local'])).get('local'),
    settleMs: 30_000,
    onDue: see,
  });
  cluster.resources = new Resources(cluster, events, { review: () => [] });
  for (const { object } of trees.values()) see(addressOf(object));

  const index = {
    events,
    clusters: [cluster],
    cluster: () => cluster,
    resources: () => cluster.resources.values(),
  };
  const history = new HealthHistory(db);
  await history.watch(['local'], Date.now());
  const shared = { index, notices, logger };
  const notifier = new HealthNotifier({
    ...shared,
    history,
    activity: new ActivityStore(db),
    links,
    timing: { settleSeconds: 30, quietSeconds: 900 },
    platform: new PlatformNotifier({
      ...shared,
      causes: new ToldCauses(db),
      team: [PLATFORM],
    }),
  });
  const keeper = new MemoryKeeper([cluster], memories);
  replicas.push({ cluster, see, jobs: [keeper, notifier] });
}

function stopAll() {
  for (const { cluster } of replicas.splice(0)) cluster.judgements.stop();
}

const DENIED = 'update failed: access denied';
const STATES = {
  unready: [CREATING],
  ready: [READY],
  updating: [{ ...READY, observedGeneration: 0 }],
  degraded: [READY, DENIED],
  failing: [CREATING, DENIED],
};

function set(name, state, { error, ...metadata } = {}) {
  const [ready, failure] = STATES[state];
  const createdAt =
    trees.get(name)?.object.createdAt ?? new Date().toISOString();
  const tree = node(
    'composite',
    {
      kind: 'Db',
      name,
      metadata: { generation: 1, creationTimestamp: createdAt, ...metadata },
      conditions: [ready, SYNCED],
    },
    node('managed', {
      conditions: [
        metadata.deletionTimestamp
          ? condition('Ready', 'False', 'Deleting')
          : READY,
        failure ? unsynced(error ?? failure) : SYNCED,
      ],
    }),
  );
  trees.set(name, tree);
  for (const { see } of replicas) see(addressOf(tree.object));
}

const healths = name =>
  replicas.map(
    ({ cluster }) =>
      cluster.resources.get(resourceKey(addressOf(trees.get(name).object)))
        .summary.health,
  );

/** All replicas look at once, now and after each step. */
async function pass(...steps) {
  for (const seconds of [0, ...steps]) {
    jest.advanceTimersByTime(seconds * 1000);
    const now = Date.now();
    await Promise.all(
      replicas.flatMap(({ jobs }) => jobs.map(job => job.tick(now))),
    );
  }
}

beforeEach(async () => {
  const client = knex({
    client: 'better-sqlite3',
    connection: ':memory:',
    useNullAsDefault: true,
  });
  db = await openDatabase({ getClient: async () => client });
  jest.useFakeTimers({
    now: INSTALLED,
    doNotFake: ['nextTick', 'setImmediate'],
  });
  [sent, platformGot, down, trees, replicas] = [[], [], false, new Map(), []];
  notices = new Notices({
    notifications: { send },
    sent: new SentNotices(db),
    links,
    enabled: true,
  });
  await start();
  await start();
}, 60_000);

afterEach(() => {
  stopAll();
  jest.useRealTimers();
  return db.destroy();
});

it('announces readiness, failure and recovery once across replicas', async () => {
  const paused = { annotations: { 'crossplane.io/paused': 'true' } };
  for (const [state, more] of [
    ['unready'],
    ['ready'],
    ['updating'],
    ['ready'],
    ['degraded'],
    ['failing'],
    ['failing', paused],
    ['failing'],
    ['ready'],
  ]) {
    set('db', state, more);
    await pass(60);
  }
  expect(sent).toEqual([
    'Db db is ready',
    'Db db is degraded',
    'Db db has recovered and is ready',
  ]);
  expect(platformGot).toEqual(['Db db is degraded']);
  const recorded = await new ActivityStore(db).page({}, 50);
  expect(recorded.map(({ after }) => after).reverse()).toEqual([
    'ready',
    'updating',
    'degraded',
    'ready',
    'degraded',
    'failing',
    'paused',
    'failing',
    'ready',
  ]);
});

it('says nothing of what was there before the install, until that changes', async () => {
  set('fine', 'ready', OLD);
  set('broken', 'failing', OLD);
  set('slow', 'unready', OLD);
  await pass(60);
  expect([sent, platformGot]).toEqual([[], []]);
  set('broken', 'ready');
  set('slow', 'ready');
  await pass(60);
  expect(sent).toEqual([
    'Db slow is ready',
    'Db broken has recovered and is ready',
  ]);
});

it('after a restart, announces only what changed meanwhile, and keeps since when', async () => {
  set('same', 'ready');
  set('changed', 'ready');
  await pass(60);
  stopAll();
  sent = [];
  set('changed', 'degraded');
  await start();
  await pass(60);
  expect(sent).toEqual(['Db changed is degraded']);
  const same = { cluster: 'local', uid: 'same', health: 'ready' };
  expect((await new HealthHistory(db).sinceOf([same])).get('same')).toBe(
    '2030-01-01T00:00:00.000Z',
  );
});

it('turns failing by the clock alone, at the same moment after a restart', async () => {
  set('db', 'ready');
  await pass(600);
  set('db', 'unready');
  await pass(40);
  stopAll();
  await start();
  await start();
  await pass(19);
  expect(healths('db')).toEqual(['updating', 'updating']);
  await pass(1);
  expect(healths('db')).toEqual(['failing', 'failing']);
  await pass(30);
  expect(sent).toEqual(['Db db is ready', 'Db db is failing']);
});

it('agrees with a replica that saw what this one missed', async () => {
  set('db', 'unready');
  await pass(10);
  const absent = replicas.pop();
  set('db', 'ready');
  set('db', 'unready');
  replicas.push(absent);
  expect(healths('db')).toEqual(['updating', 'provisioning']);
  await pass(5, 5);
  expect(healths('db')).toEqual(['updating', 'updating']);
  await pass(50);
  expect(healths('db')).toEqual(['failing', 'failing']);
});

it('stops the clock while the cluster is out of reach', async () => {
  set('db', 'unready');
  for (const { cluster } of replicas)
    cluster.reachability.status.state = 'unreachable';
  set('db', 'unready');
  set('unseen', 'ready');
  await pass(7200);
  set('db', 'unready');
  expect(healths('db')).toEqual(['provisioning', 'provisioning']);
  expect(sent).toEqual([]);
});

it('sends no query while every resource is ready', async () => {
  set('db', 'ready');
  await pass(60, 60);
  const onQuery = jest.fn();
  db.on('query', onQuery);
  await pass(60, 60);
  expect(onQuery).not.toHaveBeenCalled();
});

it.each([
  [3, 1, 60],
  [1, 3, 60],
  [10, 10, 20],
  [20, 40, 10],
])(
  'announces once a part that fails for %i s and works for %i s',
  async (bad, good, turns) => {
    set('db', 'ready');
    await pass(60);
    for (let turn = 0; turn < turns; turn++) {
      set('db', 'degraded');
      await pass(bad);
      set('db', 'ready');
      await pass(good);
    }
    const failed = () => sent.filter(title => title.includes('degraded'));
    expect([failed(), platformGot]).toEqual([
      ['Db db is degraded'],
      ['Db db is degraded'],
    ]);
    await pass(120, 30);
    expect(sent.slice(2)).toEqual(['Db db has recovered and is ready']);
  },
  60_000,
);

it('holds back a new failure after a recovery', async () => {
  for (const state of ['ready', 'degraded', 'ready', 'degraded']) {
    set('db', state);
    await pass(200);
  }
  expect(sent).toHaveLength(3);
  await pass(900);
  expect(sent.slice(3)).toEqual(['Db db is degraded']);
});

it('tells the platform team of a cause once while it lasts, and again when it comes back', async () => {
  set('a', 'failing');
  set('b', 'failing', { namespace: 'team-b' });
  await pass(60);
  set('c', 'failing');
  await pass(60);
  expect(platformGot).toEqual(['2 resources are failing']);
  expect(sent).toHaveLength(3);

  for (const name of ['a', 'c']) set(name, 'ready');
  set('b', 'ready', { namespace: 'team-b' });
  await pass(60);
  set('d', 'failing');
  await pass(60);
  expect(platformGot.slice(1)).toEqual(['Db d is failing']);
});

it('tells the owners once of resources that one cause reaches one after another', async () => {
  replicas.pop().cluster.judgements.stop();
  for (const name of ['a', 'b', 'c']) {
    set(name, 'failing', { error: 'create failed: InvalidParameterValue' });
    await pass(5);
  }
  await pass(15, 5, 5, 60);
  expect([sent, platformGot]).toEqual([['3 resources are failing'], []]);
});

it('tells whoever must act when the cause changes hands', async () => {
  const error = 'create failed: InvalidParameterValue';
  set('db', 'failing', { error });
  await pass(60);
  set('db', 'failing');
  await pass(60);
  expect([sent.length, platformGot.length]).toEqual([1, 1]);
  set('db', 'failing', { error });
  await pass(60);
  expect([sent.length, platformGot.length]).toEqual([2, 1]);
});

it('tells both of a deletion that is held, also of a resource that was failing', async () => {
  set('db', 'failing');
  await pass(60);
  set('db', 'ready', {
    deletionTimestamp: new Date().toISOString(),
    finalizers: ['example.org/backup'],
  });
  await pass(240);
  expect(sent).toHaveLength(1);
  await pass(60, 30);
  const titles = ['Db db is failing', 'Db db is stuck deleting'];
  expect([sent, platformGot]).toEqual([titles, titles]);
});

it('tells the platform team only once of a resource of its own', async () => {
  set('db', 'failing', { namespace: 'platform' });
  await pass(60);
  expect(platformGot).toEqual(['Db db is failing']);
});

it('leaves out a nested resource, unless only it has trouble', async () => {
  const owned = {
    ownerReferences: [
      {
        apiVersion: 'v1',
        kind: 'Db',
        name: 'top',
        uid: 'top',
        controller: true,
      },
    ],
  };
  set('top', 'failing');
  set('part', 'failing', owned);
  await pass(60);
  for (const state of ['ready', 'degraded', 'ready']) {
    set('top', 'ready');
    set('part', state, owned);
    await pass(60);
  }
  expect(sent).toEqual([
    'Db top is failing',
    'Db top has recovered and is ready',
    'Db part is degraded',
    'Db part has recovered and is ready',
  ]);
});

it('tries again when sending fails', async () => {
  down = true;
  set('db', 'ready');
  set('broken', 'failing');
  await pass(30);
  down = false;
  await pass(60, 60);
  expect(sent.sort()).toEqual(['Db broken is failing', 'Db db is ready']);
  expect(platformGot).toEqual(['Db broken is failing']);
});

it('makes one notification of many at once', async () => {
  replicas.pop();
  for (let i = 0; i < 600; i++) set(`db${i}`, 'failing');
  await pass(60);
  expect(sent).toEqual(['600 resources are failing']);
  expect(platformGot).toEqual(sent);
}, 60_000);

it('sends another notice once, and forgets a resource that has gone', async () => {
  set('db', 'failing');
  await pass(60);
  const [entry] = replicas[0].cluster.resources.values();
  const notice = { id: 'expiry', title: 'Soon' };
  down = true;
  await expect(notices.sendOnce(entry, notice)).rejects.toThrow('down');
  down = false;
  await Promise.all([
    notices.sendOnce(entry, notice),
    notices.sendOnce(entry, notice),
  ]);
  expect(sent).toEqual(['Db db is failing', 'Soon']);

  trees.clear();
  for (const { see } of replicas) see(entry.summary);
  await pass(1);
  for (const table of [
    'resource_health',
    'health_memories',
    'sent_notices',
    'told_causes',
  ])
    expect(await db(table)).toEqual([]);
});
