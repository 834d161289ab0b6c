import { CONFIG_MAP, eventually, expect, part, test } from './Workshop';

test('the preview names the catalog entities that depend on a resource, but not its own parts', async ({
  workshop,
}) => {
  const nested = part(workshop.offer.type, {
    spec: await workshop.composition([part(CONFIG_MAP)]),
  });
  const { params } = await workshop.build([nested]);
  const { entityRef } = await workshop.until(params, { health: 'ready' });
  const dependentsOf = async name =>
    (await workshop.team.previewDeletion({ params: { ...params, name } }))
      .dependents;

  await workshop.until(
    { ...params, name: nested.metadata.name },
    { health: 'ready' },
  );
  await eventually(() => dependentsOf(nested.metadata.name)).toEqual([
    entityRef,
  ]);
  expect(await dependentsOf(params.name)).toEqual([]);
});
