import { EventEmitter } from 'node:events';
import { mockServices } from '@backstage/backend-test-utils';
import { resourceKey } from '@crossplane-portal/plugin-crossplane-portal-common';
import { Listing } from './Listing';

const repository = 'https://github.com/acme/infra';
const address = {
  cluster: 'prod',
  offering: 'dbs.example.org',
  namespace: 'team-a',
  name: 'db',
};
const key = resourceKey(address);
const create = {
  address,
  repository,
  action: 'create',
  state: 'open',
  url: `${repository}/pull/1`,
  manifest: { kind: 'Db' },
};

function setUp() {
  const resources = new Map();
  const heldBack = new Set();
  const owners = {
    known: true,
    team: 'a',
    covers: () => true,
    of: () => [owners.team],
    shownFor: () => owners.team,
    environmentOf: () => undefined,
  };
  const cluster = {
    owners,
    offerings: new Map(),
    reachability: { status: { state: 'connected' } },
    resources: {
      get: at => resources.get(at),
      isHeldBack: at => heldBack.has(at),
    },
  };
  const index = {
    events: new EventEmitter(),
    resources: () => [],
    findCluster: () => cluster,
  };
  let records = [];
  const listing = new Listing({
    index,
    store: { pending: async () => records },
    repositories: [repository],
    logger: mockServices.logger.mock(),
  });
  const heard = [];
  listing.events.on('row', (_, next) => heard.push(next?.type ?? 'gone'));
  return {
    listing,
    cluster,
    heldBack,
    heard,
    events: index.events,
    record(...pending) {
      records = pending;
      return listing.refresh();
    },
    observe(uid) {
      const previous = resources.get(key);
      const next = uid && { key, owners: ['a'], summary: { ...address, uid } };
      resources.set(key, next);
      index.events.emit('resource', previous, next);
      index.events.emit('tree', key);
    },
  };
}

it('lists a request until its resource comes, and does not list it again once that has gone', async () => {
  const { listing, heard, record, observe } = setUp();
  await record(create);
  expect(listing.rows()).toMatchObject([
    {
      type: 'request',
      summary: { kind: 'Db', pullRequest: { state: 'open' } },
    },
  ]);
  expect(listing.get(key).summary).not.toHaveProperty('uid');
  observe('u1');
  observe(undefined);
  await record(create);
  expect(heard).toEqual(['request', 'resource', 'gone']);
});

it('names a pull request only on the very object that it is about', async () => {
  const { listing, record, observe } = setUp();
  observe('u1');
  await record({ ...create, action: 'update', uid: 'u1' });
  expect(listing.get(key).summary.pullRequest).toEqual({
    url: create.url,
    action: 'update',
    state: 'open',
  });
  observe('u2');
  expect(listing.get(key).summary.pullRequest).toBeUndefined();
});

it('lists no request until the owners are known, and then follows them and the cluster', async () => {
  const { listing, cluster, events, record } = setUp();
  cluster.owners.known = false;
  await record(create);
  expect(listing.rows()).toEqual([]);

  cluster.owners.known = true;
  events.emit('structure', 'prod');
  expect(listing.get(key).summary).toMatchObject({ owner: 'a', stale: false });
  cluster.owners.team = 'b';
  cluster.reachability.status = { state: 'unreachable' };
  events.emit('structure', 'prod');
  expect(listing.get(key)).toMatchObject({
    owners: ['b'],
    summary: { owner: 'b', stale: true },
  });
});

it('keeps a request listed while its resource is held back', async () => {
  const { heldBack, heard, record, observe } = setUp();
  await record(create);
  heldBack.add(key);
  await record();
  heldBack.clear();
  observe('u1');
  expect(heard).toEqual(['request', 'resource']);
});

it('leaves out a pull request to a repository that has left the config', async () => {
  const { listing, record } = setUp();
  await record({ ...create, repository: 'https://github.com/acme/old' });
  expect(listing.rows()).toEqual([]);
});
