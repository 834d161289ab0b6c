import { mockServices } from '@backstage/backend-test-utils';
import { EntityRestorer } from './EntityRestorer';

function start(size) {
  const written = Array.from({ length: size }, (_, n) => `resource:r/${n}`);
  const held = new Set(written);
  const rewrite = jest.fn();
  const getEntitiesByRefs = jest.fn(async ({ entityRefs }) => ({
    items: entityRefs.map(ref => (held.has(ref) ? {} : undefined)),
  }));
  const restorer = new EntityRestorer({
    catalog: {
      queryEntities: async () => ({ totalItems: held.size }),
      getEntitiesByRefs,
    },
    auth: mockServices.auth(),
    writer: { written: () => written, rewrite },
    location: 'here',
    logger: mockServices.logger.mock(),
  });
  const rounds = async count => {
    for (let n = 0; n < count; n++) await restorer.check();
  };
  return { written, held, rewrite, getEntitiesByRefs, rounds };
}

it('only counts while nothing is missing, and restores just what is', async () => {
  const { written, held, rewrite, getEntitiesByRefs, rounds } = start(1200);
  await rounds(10);
  expect(getEntitiesByRefs).not.toHaveBeenCalled();
  held.delete(written[1100]);
  await rounds(1);
  expect(rewrite.mock.calls).toEqual([[written[1100]]]);
});

it('tries ever more rarely for an entity that the catalog will not take', async () => {
  const { written, held, rewrite, rounds } = start(3);
  held.delete(written[0]);
  await rounds(31);
  expect(rewrite).toHaveBeenCalledTimes(5);
});

it('leaves a catalog alone while it catches up', async () => {
  const { written, held, rewrite, rounds } = start(1000);
  held.clear();
  for (const end of [300, 600, 900]) {
    written.slice(0, end).forEach(ref => held.add(ref));
    await rounds(1);
  }
  expect(rewrite).not.toHaveBeenCalled();
});

it('finds in the end what a right count hides', async () => {
  const { written, held, rewrite, rounds } = start(3);
  held.add('resource:r/left-over').delete(written[0]);
  await rounds(30);
  expect(rewrite.mock.calls).toEqual([[written[0]]]);
});
