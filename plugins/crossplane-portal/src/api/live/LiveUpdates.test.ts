import { QueryClient, QueryObserver } from '@tanstack/react-query';
import { waitFor } from '@testing-library/react';
import { queryKeys } from '../queryKeys';
import { LiveUpdates } from './LiveUpdates';

const address = {
  cluster: 'local',
  offering: 'buckets.example.org',
  namespace: 'team-a',
  name: 'b',
};
const summary = health => ({
  ...address,
  uid: '1',
  owner: 'group:default/team-a',
  owners: ['group:default/team-a'],
  components: [],
  health,
});
const list = (...items) => ({
  pages: [{ items, totalItems: items.length }],
  pageParams: [undefined],
});
const eventually = check => waitFor(check, { timeout: 20_000 });
jest.setTimeout(60_000);

let release;
afterEach(() => release());

/** One query whose reads the test answers by hand, under a stream that it also drives. */
async function setUp(queryKey) {
  const streams = [];
  const reads = [];
  const queries = new QueryClient();
  queries.setQueryData(queryKeys.caller, {
    ref: 'user:default/a',
    groups: ['group:default/team-a'],
  });
  const client = { follow: async options => void streams.push(options) };
  const live = new LiveUpdates({
    client,
    queries,
    user: async () => 'user:default/a',
  });
  const observer = new QueryObserver(queries, {
    queryKey,
    queryFn: () => new Promise(resolve => reads.push(resolve)),
  });
  observer.subscribe(() => {});
  release = live.retain();
  await eventually(() => expect(streams).toHaveLength(1));

  async function answer(index, data) {
    await eventually(() => expect(reads.length).toBeGreaterThan(index));
    reads[index](data);
    await eventually(() =>
      expect(queries.getQueryData(queryKey)).toEqual(data),
    );
  }
  return {
    live,
    streams,
    reads,
    answer,
    data: () => queries.getQueryData(queryKey),
  };
}

it('reads again when a change overtakes the first read', async () => {
  const { streams, answer, data } = await setUp(queryKeys.list({}));
  streams[0].onEvent({ event: 'upsert', data: summary('ready') });
  await answer(0, list(summary('provisioning')));
  await answer(1, list(summary('ready')));
  expect(data()).toEqual(list(summary('ready')));
});

it('changes a row in place, and ignores what its filter leaves out', async () => {
  const { streams, reads, answer, data } = await setUp(
    queryKeys.list({ namespace: ['team-a'] }),
  );
  await answer(0, list(summary('provisioning')));
  streams[0].onEvent({ event: 'upsert', data: summary('ready') });
  streams[0].onEvent({
    event: 'upsert',
    data: { ...summary('ready'), namespace: 'team-b' },
  });
  expect(data()).toEqual(list(summary('ready')));
  expect(reads).toHaveLength(1);
});

const theirs = health => ({
  ...summary(health),
  namespace: 'team-b',
  owner: 'group:default/team-b',
  owners: ['group:default/team-b'],
});
const upsert = (next, previous?) => ({
  event: 'upsert',
  data: { ...next, previous },
});
const firstPage = (...items) => ({
  pages: [{ items, totalItems: 500, nextCursor: 'more' }],
  pageParams: [undefined],
});

it.each([
  { mine: true },
  { owner: 'team-a' },
  { q: 'team-a' },
  { component: 'shop' },
])("leaves the list %j alone whatever another team's do", async filter => {
  const { live, streams, reads, answer } = await setUp(queryKeys.list(filter));
  live.queries.setQueryData(queryKeys.clusters, []);
  await answer(0, firstPage());
  for (const event of [
    upsert(theirs('provisioning')),
    upsert(theirs('ready'), theirs('provisioning')),
    { event: 'remove', data: { ...theirs(), previous: theirs('ready') } },
  ])
    streams[0].onEvent(event);
  expect(reads).toHaveLength(1);
});

it.each([
  [
    'changes on a page that is not loaded',
    summary('ready'),
    summary('paused'),
    1,
  ],
  ['is new', summary('ready'), undefined, 2],
  ['comes to the team', summary('ready'), theirs('ready'), 2],
  ['leaves the team from such a page', theirs('ready'), summary('ready'), 2],
  [
    'gains the team as a second owner',
    {
      ...theirs('ready'),
      owners: ['group:default/team-b', 'group:default/team-a'],
    },
    theirs('ready'),
    2,
  ],
])(
  'reads only if rows come or go: one that %s',
  async (_, next, previous, count) => {
    const { streams, reads, answer } = await setUp(
      queryKeys.list({ mine: true }),
    );
    await answer(0, firstPage());
    streams[0].onEvent(upsert(next, previous));
    expect(reads).toHaveLength(count);
  },
);

it('keeps the overview live for every team', async () => {
  const { streams, reads, answer } = await setUp(queryKeys.overview);
  await answer(0, { total: 0 });
  streams[0].onEvent(upsert(theirs('ready')));
  expect(reads).toHaveLength(2);
});

it("reads a list again for a cluster's state, but not for its new offering", async () => {
  const { streams, reads, answer } = await setUp(queryKeys.list({}));
  const tell = (state, offerings) =>
    streams[0].onEvent({
      event: 'cluster',
      data: { name: 'local', state, offerings },
    });
  tell('connected', []);
  await answer(0, list());
  await answer(1, list(summary('ready')));
  // Past the rest that follows a read, another would start at once.
  await new Promise(resolve => setTimeout(resolve, 1000));
  tell('connected', ['new']);
  expect(reads).toHaveLength(2);
  tell('unreachable', ['new']);
  await answer(2, list());
});

it('answers a burst of changes with one read at a time', async () => {
  const { streams, reads, answer } = await setUp(queryKeys.list({}));
  await answer(0, list());
  for (let n = 0; n < 1000; n++)
    streams[0].onEvent({
      event: 'upsert',
      data: { ...summary('ready'), name: `b${n}` },
    });
  expect(reads).toHaveLength(2);
});

it('reports a lost stream, and reads again when it is back', async () => {
  const { live, streams, answer } = await setUp(
    queryKeys.resource(address, 'tree'),
  );
  await answer(0, ['before']);
  streams[0].onError(new Error('lost'));
  expect(live.interrupted).toBe(true);
  streams[0].onOpen();
  expect(live.interrupted).toBe(false);
  await answer(1, ['after']);
});

it('opens and leaves a resource without touching the main stream or a list', async () => {
  const { live, streams, reads, answer } = await setUp(queryKeys.list({}));
  streams[0].onOpen();
  await answer(0, list());
  await answer(1, list(summary('ready')));

  const leave = [live.follow('c/o/n/a'), live.follow('c/o/n/a')];
  await eventually(() => expect(streams).toHaveLength(2));
  expect(streams[1].query.detail).toEqual(['c/o/n/a']);
  streams[1].onOpen();
  streams[1].onEvent({
    event: 'cluster',
    data: { name: 'c', state: 'connected' },
  });
  leave.forEach(stop => stop());
  await eventually(() => expect(streams[1].signal.aborted).toBe(true));
  expect(streams).toHaveLength(2);
  expect(streams[0].signal.aborted).toBe(false);
  expect(reads).toHaveLength(2);
});

it('reads a resource again once it is followed, and says while it cannot be', async () => {
  const key = queryKeys.resource(address, 'tree');
  const { live, streams, answer } = await setUp(key);
  streams[0].onOpen();
  await answer(0, ['first']);
  await answer(1, ['connected']);
  live.follow(key[1]);
  await eventually(() => expect(streams).toHaveLength(2));
  streams[1].onError(new Error('refused'));
  expect(live.interrupted).toBe(true);
  streams[1].onOpen();
  expect(live.interrupted).toBe(false);
  await answer(2, ['followed']);
});

it('gives up its connection while the tab is hidden', async () => {
  const { streams } = await setUp(queryKeys.clusters);
  const hidden = jest.spyOn(document, 'hidden', 'get').mockReturnValue(true);
  document.dispatchEvent(new Event('visibilitychange'));
  await eventually(() => expect(streams[0].signal.aborted).toBe(true));
  hidden.mockRestore();
  document.dispatchEvent(new Event('visibilitychange'));
  await eventually(() => expect(streams).toHaveLength(2));
});
