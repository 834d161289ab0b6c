import { expect, test } from '../harness';

test('search goes by titles, and read-only resources can be left out', async ({
  portal,
  cluster,
  scratch,
}) => {
  const namespace = await scratch.namespace('team-a');
  await scratch.example('application', {}, namespace);
  const applied = await scratch.example('bucket', {}, namespace);
  const kinds = async (query = {}) =>
    (
      await portal
        .as('team-a-dev')
        .listResources({ query: { namespace, ...query } })
    ).items
      .map(({ kind }) => kind)
      .sort();
  await expect
    .poll(kinds)
    .toEqual(['Application', 'Bucket', 'Bucket', 'DbInstance']);

  expect(await kinds({ q: 'postgres' })).toEqual(['DbInstance']);
  expect(await kinds({ q: 'group' })).toEqual([]);
  expect(await kinds({ readOnly: false })).toEqual(['Application', 'Bucket']);
  await cluster.patch(applied, {
    metadata: { labels: { 'helm.toolkit.fluxcd.io/name': 'shop' } },
  });
  await expect.poll(() => kinds({ readOnly: false })).toEqual(['Application']);
});

test('a stream tells those who ask what each row was before', async ({
  portal,
  cluster,
  scratch,
}) => {
  const bucket = await cluster.untilReady(await scratch.example('bucket'));
  const events = [];
  const done = new AbortController();
  const following = portal.as('team-a-dev').follow({
    query: { name: bucket.metadata.name, previous: true },
    signal: done.signal,
    onEvent: ({ event, data }) => {
      if (event === 'upsert' || event === 'remove')
        events.push({ event, data });
    },
  });
  await expect.poll(() => events.at(-1)?.data.health).toBe('ready');
  await cluster.delete(bucket);
  await expect.poll(() => events.at(-1).event).toBe('remove');
  done.abort();
  await following;

  const states = events.map(({ data: { previous: _, ...state } }) => state);
  expect(events.map(({ data }) => data.previous)).toEqual([
    undefined,
    ...states.slice(0, -1),
  ]);
});
