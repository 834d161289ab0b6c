import { EventEmitter } from 'node:events';
import type { LoggerService } from '@backstage/backend-plugin-api';
import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import {
  resourceKey,
  type Health,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import knex, { type Knex } from 'knex';
import type { PortalIndex } from '../../index/PortalIndex';
import type { Resource } from '../../model/resource';
import { openDatabase } from '../../store/database';
import { HealthHistory } from '../../store/HealthHistory';
import { SentNotices } from '../../store/SentNotices';
import { HealthNotifier } from './HealthNotifier';
import { Notices } from './Notices';

const INSTALLED = Date.parse('2030-01-01T00:00:00Z');
const links = {
  resources: () => '/resources',
  resource: resourceKey,
  request: () => '',
};

let db: Knex;
let now: number;
let sent: string[];
let down: boolean;
let entries: Map<string, Resource>;
let events: EventEmitter;
let notices: Notices;
let replicas: HealthNotifier[];

async function send({ payload }: NotificationSendOptions) {
  if (down) throw new Error('down');
  sent.push(payload.title);
}

async function start() {
  const cluster = { resources: entries, trees: { at: () => undefined } };
  const index = {
    events,
    cluster: () => cluster,
    resources: () => [...entries.values()],
  } as unknown as PortalIndex;
  const logger = { warn: () => {} } as unknown as LoggerService;
  const history = new HealthHistory(db);
  await history.watch(['local'], now);
  const timing = { settleSeconds: 30, quietSeconds: 900 };
  replicas.push(
    new HealthNotifier({ index, history, notices, links, logger, timing }),
  );
}

function set(name: string, health: Health, more = {}) {
  const address = {
    cluster: 'local',
    offering: 'dbs',
    namespace: 'team-a',
    name,
  };
  const key = resourceKey(address);
  const previous = entries.get(key);
  const createdAt = previous?.summary.createdAt ?? new Date(now).toISOString();
  const next = {
    key,
    owners: ['group:default/team-a'],
    summary: {
      ...address,
      uid: name,
      kind: 'Db',
      owner: 'a',
      createdAt,
      health,
      ...more,
    },
  } as Resource;
  entries.set(key, next);
  events.emit('resource', previous, next);
  return next;
}

/** All replicas look at once, now and again after the given time. */
async function pass(seconds: number) {
  for (const step of [0, seconds]) {
    now += step * 1000;
    const at = now;
    await Promise.all(replicas.map(replica => replica.tick(at)));
  }
}

beforeEach(async () => {
  const client = knex({
    client: 'better-sqlite3',
    connection: ':memory:',
    useNullAsDefault: true,
  });
  db = await openDatabase({ getClient: async () => client });
  [now, sent, down, entries, events, replicas] = [
    INSTALLED,
    [],
    false,
    new Map(),
    new EventEmitter(),
    [],
  ];
  notices = new Notices({
    notifications: { send },
    sent: new SentNotices(db),
    links,
    enabled: true,
  });
  await start();
  await start();
}, 60_000);

afterEach(() => db.destroy());

it('announces readiness, failure and recovery once across replicas', async () => {
  for (const health of [
    'provisioning',
    'ready',
    'updating',
    'ready',
    'degraded',
    'failing',
    'paused',
    'failing',
    'ready',
  ] as const) {
    set('db', health);
    await pass(60);
  }
  expect(sent).toEqual([
    'Db db is ready',
    'Db db is failing',
    'Db db has recovered and is ready',
  ]);
});

it('says nothing of what was there before the install, until that changes', async () => {
  const createdAt = new Date(INSTALLED - 5000).toISOString();
  set('fine', 'ready', { createdAt });
  set('broken', 'failing', { createdAt });
  set('slow', 'provisioning', { createdAt });
  await pass(60);
  expect(sent).toEqual([]);
  set('broken', 'ready');
  set('slow', 'ready');
  await pass(60);
  expect(sent).toEqual([
    'Db slow is ready',
    'Db broken has recovered and is ready',
  ]);
});

it('after a restart, announces only what changed meanwhile, and keeps since when', async () => {
  const { summary } = set('same', 'ready');
  set('changed', 'ready');
  await pass(60);
  [sent, replicas, events] = [[], [], new EventEmitter()];
  set('changed', 'degraded');
  await start();
  await pass(60);
  expect(sent).toEqual(['Db changed is failing']);
  expect((await new HealthHistory(db).sinceOf([summary])).get('same')).toBe(
    '2030-01-01T00:00:00.000Z',
  );
});

it.each([
  [10, 1],
  [60, 3],
])(
  'flapping every %i s for ten turns brings %i in all',
  async (seconds, count) => {
    for (let turn = 0; turn <= 10; turn++) {
      set('db', turn % 2 ? 'degraded' : 'ready');
      await pass(seconds);
    }
    expect(sent).toHaveLength(count);
    set('db', 'degraded');
    await pass(900);
    expect(sent.slice(count)).toEqual(['Db db is failing']);
  },
);

it('leaves out parts and stale states', async () => {
  set('part', 'ready', { parent: {} });
  set('stale', 'ready', { stale: true });

  await pass(60);
  expect(sent).toEqual([]);
});

it('tries again when sending fails', async () => {
  down = true;
  set('db', 'ready');
  await pass(1);
  down = false;
  await pass(60);
  await pass(60);
  expect(sent).toEqual(['Db db is ready']);
});

it('makes one notification of many at once', async () => {
  replicas.pop();
  for (let i = 0; i < 600; i++) set(`db${i}`, 'failing');
  await pass(60);
  expect(sent).toEqual(['600 resources are failing']);
}, 60_000);

it('sends another notice once, and forgets a resource that has gone', async () => {
  const entry = set('db', 'provisioning');
  const notice = {
    id: 'expiry',
    topic: 'expiry',
    title: 'Soon',
    description: '',
    severity: 'low',
  } as const;
  down = true;
  await expect(notices.sendOnce(entry, notice)).rejects.toThrow('down');
  down = false;
  await Promise.all([
    notices.sendOnce(entry, notice),
    notices.sendOnce(entry, notice),
  ]);
  await pass(1);
  expect(sent).toEqual(['Soon']);

  entries.clear();
  events.emit('resource', entry, undefined);
  await pass(1);
  expect([
    ...(await db('resource_health')),
    ...(await db('sent_notices')),
  ]).toEqual([]);
});
