import { mockServices } from '@backstage/backend-test-utils';
import { sampleOffering, sampleResource } from '../__fixtures__/samples';
import { sampleConfig } from '../config/__fixtures__/sampleConfig';
import { offeringEntityRef } from '../entities/names';
import { Mirror } from './Mirror';

const DBS = { cluster: 'local', offering: 'dbs.example.org' };
const [db, old, bucket] = [
  sampleResource('db'),
  sampleResource('old'),
  sampleResource('b', { offering: 'buckets.example.org' }),
];
const [API, TEMPLATE] = ['API', 'Template'].map(kind =>
  offeringEntityRef(kind, DBS),
);
const status = (state, offerings?) => ({
  event: 'cluster',
  data: { name: 'local', title: '', state, problems: [], offerings },
});
const settle = () => new Promise(resolve => setTimeout(resolve));
let stop;

function start(catalog = {}, getOffering = async () => sampleOffering()) {
  const written = [
    ...[db, old, bucket].map(resource => ({
      ref: resource.entityRef,
      offering: resource.offering,
      resource,
    })),
    ...[API, TEMPLATE].map(ref => ({ ref, offering: DBS.offering })),
  ];
  const held = new Map(written.map(({ ref, resource }) => [ref, { resource }]));
  stop = new AbortController();
  const mirror = new Mirror({
    cluster: 'local',
    config: sampleConfig(catalog),
    client: { getOffering },
    written,
    writer: {
      set: (ref, source) => (source ? held.set(ref, source) : held.delete(ref)),
    },
    logger: mockServices.logger.mock(),
    signal: stop.signal,
  });
  mirror.open();
  return { mirror, held, refs: () => [...held.keys()] };
}

afterEach(() => {
  stop.abort();
  jest.useRealTimers();
});

it('removes only within an offering that has synced, and marks the rest stale in time', () => {
  jest.useFakeTimers();
  const { mirror, held, refs } = start();
  mirror.apply({ event: 'upsert', data: db });
  expect(refs()).toHaveLength(5);
  mirror.apply({ event: 'synced', data: DBS });
  expect(refs()).toEqual([db.entityRef, bucket.entityRef, API, TEMPLATE]);
  jest.runAllTimers();
  expect(
    [db, bucket].map(({ entityRef }) => held.get(entityRef).resource.stale),
  ).toEqual([false, true]);
});

it('does not count what an earlier connection sent', () => {
  const { mirror, refs } = start();
  mirror.apply({ event: 'upsert', data: db });
  mirror.open();
  mirror.apply({ event: 'synced', data: DBS });
  expect(refs()).not.toContain(db.entityRef);
});

it('believes a list of offerings only from a connected cluster', () => {
  const { mirror, held, refs } = start();
  mirror.apply(status('connecting'));
  mirror.apply(status('unreachable', []));
  expect(refs()).toHaveLength(5);
  expect(held.get(db.entityRef).resource.stale).toBe(true);
  mirror.apply(status('connected', [bucket.offering]));
  expect(refs()).toEqual([bucket.entityRef]);
});

it('takes a pull request for no resource', () => {
  const { mirror, refs } = start();
  const pending = sampleResource('pending', { uid: '' });
  mirror.apply({ event: 'upsert', data: pending });
  mirror.apply({ event: 'remove', data: { ...db, uid: '' } });
  expect(refs()).not.toContain(pending.entityRef);
  expect(refs()).toContain(db.entityRef);

  mirror.apply({ event: 'upsert', data: db });
  mirror.apply({ event: 'upsert', data: { ...db, uid: '' } });
  expect(refs()).not.toContain(db.entityRef);
});

it('drops at once what config no longer selects', () => {
  expect(start({ namespaces: ['team-b'], templates: false }).refs()).toEqual([
    API,
  ]);
});

it.each([{ hidden: true }, { template: false }])(
  'has no template for an offering with %j',
  async change => {
    const offering = sampleOffering(change);
    const { mirror, held } = start({}, async () => offering);
    mirror.apply({ event: 'offering', data: { ...DBS, summary: offering } });
    await settle();
    expect([held.get(API), held.get(TEMPLATE)]).toEqual([
      { kind: 'API', offering },
      undefined,
    ]);
  },
);

it('does not bring back an offering that went while its schema was loading', async () => {
  const { mirror, refs } = start();
  mirror.apply({
    event: 'offering',
    data: { ...DBS, summary: sampleOffering() },
  });
  mirror.apply({ event: 'offering', data: DBS });
  await settle();
  expect(refs()).toEqual([bucket.entityRef]);
});

it('keeps the entities of an offering that cannot be read, and tries again', async () => {
  const getOffering = jest
    .fn()
    .mockRejectedValueOnce(new Error('busy'))
    .mockResolvedValue(sampleOffering());
  const { mirror, held } = start({}, getOffering);
  mirror.apply({
    event: 'offering',
    data: { ...DBS, summary: sampleOffering() },
  });
  while (held.get(API).kind !== 'API') await settle();
  expect(getOffering).toHaveBeenCalledTimes(2);
}, 30_000);
