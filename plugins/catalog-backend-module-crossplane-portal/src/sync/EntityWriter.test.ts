import { mockServices } from '@backstage/backend-test-utils';
import { sampleResource } from '../__fixtures__/samples';
import { sampleConfig } from '../config/__fixtures__/sampleConfig';
import { renderEntity } from '../entities/renderEntity';
import { EntityWriter } from './EntityWriter';

let stop;

function start(transformers = []) {
  const config = sampleConfig();
  const applyMutation = jest.fn();
  const ledger = { add: jest.fn(), drop: jest.fn() };
  const renew = jest.fn().mockResolvedValue(true);
  stop = new AbortController();
  const writer = new EntityWriter({
    connection: { applyMutation },
    ledger,
    lease: { renew },
    render: source => renderEntity(source, config, transformers),
    locationKey: 'key',
    logger: mockServices.logger.mock(),
    signal: stop.signal,
    retryMs: 1,
  });
  const put = (name, change?) =>
    writer.set(sampleResource(name).entityRef, {
      kind: 'Resource',
      resource: sampleResource(name, change),
    });
  const batches = () =>
    applyMutation.mock.calls.map(([{ added }]) =>
      added.map(
        ({ entity: { metadata } }) => `${metadata.title} ${metadata.tags[1]}`,
      ),
    );
  const untilBatches = async count => {
    while (batches().length < count)
      await new Promise(resolve => setTimeout(resolve, 5));
    await writer.idle();
  };
  return { writer, put, batches, untilBatches, applyMutation, ledger, renew };
}

afterEach(() => stop.abort());

it('writes the latest state only, and only when the entity differs', async () => {
  const { writer, put, batches } = start();
  put('db', { health: 'provisioning' });
  put('db');
  await writer.idle();
  put('db', { incomplete: true });
  await writer.idle();
  expect(batches()).toEqual([['db ready']]);
});

it('writes an unchanged entity again when asked, but not one that was removed', async () => {
  const { writer, put, batches } = start();
  put('kept');
  put('gone');
  await writer.idle();
  const refs = writer.written();
  writer.set(refs[1], undefined);
  refs.forEach(ref => writer.rewrite(ref));
  await writer.idle();
  expect(batches()[1]).toEqual(['kept ready']);
});

it('writes in batches', async () => {
  const { writer, put, batches } = start();
  for (let i = 0; i < 450; i++) put(`db-${i}`);
  await writer.idle();
  expect(batches().map(batch => batch.length)).toEqual([200, 200, 50]);
});

it('records an entity before it is written, and forgets it only after it is removed', async () => {
  const { writer, put, ledger, applyMutation } = start();
  put('db');
  writer.set('resource:default/old', undefined);
  await writer.idle();
  const order = [ledger.add, applyMutation, ledger.drop].map(
    ({ mock }) => mock.invocationCallOrder[0],
  );
  expect(order).toEqual([order[0], order[0] + 1, order[0] + 2]);
  expect(ledger.drop).toHaveBeenCalledWith(['resource:default/old']);
});

it('retries a failed batch, but not over a newer change', async () => {
  const { put, batches, untilBatches, applyMutation } = start();
  applyMutation.mockImplementationOnce(async () => {
    put('a', { health: 'failing' });
    throw new Error('deadlock');
  });
  put('a');
  put('b');
  await untilBatches(3);
  expect(batches().slice(1)).toEqual([['a failing'], ['b ready']]);
});

it('writes the rest when a transformer fails on one, and removes nothing', async () => {
  const transformer = jest
    .fn(entity => entity)
    .mockRejectedValueOnce(new Error('lookup failed'));
  const { put, batches, untilBatches, applyMutation } = start([transformer]);
  put('a');
  put('b');
  await untilBatches(2);
  expect(batches()).toEqual([['b ready'], ['a ready']]);
  expect(applyMutation.mock.calls.flatMap(([{ removed }]) => removed)).toEqual(
    [],
  );
});

it('writes nothing once the lease has gone', async () => {
  const { writer, put, batches, renew } = start();
  renew.mockResolvedValue(false);
  put('db');
  await writer.idle();
  expect(batches()).toEqual([]);
});
