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

it('follows a resource on one stream, however many components show it', async () => {
  const { live, streams } = await setUp(queryKeys.clusters);
  live.follow('a');
  live.follow('a');
  await eventually(() => expect(streams).toHaveLength(2));
  expect(streams[0].signal.aborted).toBe(true);
  expect(streams[1].query).toEqual({ snapshot: false, detail: ['a'] });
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
