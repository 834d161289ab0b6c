import { COMPOSITION, COMPOSITION_REVISION, conditionOf, refTo } from 'sandbox';
import { emptyComposition, unique } from '../harness';
import { eventually, expect, test, verdicts } from './objects';

const widget = (type, crossplane) => ({
  ...type,
  metadata: { name: unique('widget'), namespace: 'team-a' },
  spec: { crossplane },
});

test('a resource says why it has no Composition, and recovers when one comes', async ({
  objects,
  scratch,
}) => {
  const { type } = await scratch.offer({ grant: false });
  const bySelector = await scratch.create(
    widget(type, { compositionSelector: { matchLabels: { tier: 'gold' } } }),
  );
  const byName = await scratch.create(
    widget(type, { compositionRef: { name: 'nothing' } }),
  );

  for (const [ref, reason, message] of [
    [
      bySelector,
      'SelectComposition',
      'cannot select Composition: no compatible Compositions found',
    ],
    [
      byName,
      'ComposeResources',
      'cannot fetch Composition: cannot get Composition: Composition.apiextensions.crossplane.io "nothing" not found',
    ],
  ]) {
    const xr = await objects.until(ref, 'Synced', 'False ReconcileError');
    expect(conditionOf(xr, 'Synced').message).toBe(message);
    expect(verdicts(xr)).not.toHaveProperty('Ready');
    await eventually(() => objects.events(xr)).toContain(
      `Warning ${reason}: ${message}`,
    );
  }

  const gold = await scratch.create(
    emptyComposition(unique('gold'), type, { tier: 'gold' }),
  );
  const { spec } = await objects.ready(bySelector);
  expect(spec.crossplane.compositionRef.name).toBe(gold.metadata.name);
});

test('Automatic follows a new revision, and Manual stays', async ({
  objects,
  cluster,
  scratch,
}) => {
  const { name, type } = await scratch.offer({ grant: false });
  const [automatic, manual] = await Promise.all(
    ['Automatic', 'Manual'].map(async compositionUpdatePolicy =>
      objects.ready(
        await scratch.create(widget(type, { compositionUpdatePolicy })),
      ),
    ),
  );
  const revisionOf = xr => xr.spec.crossplane.compositionRevisionRef.name;

  await cluster.patch(refTo(COMPOSITION, name), {
    metadata: { labels: { channel: 'next' } },
  });

  const moved = await cluster.until(
    automatic,
    'on a new revision',
    xr => revisionOf(xr) !== revisionOf(automatic),
  );
  expect(
    await cluster.get(refTo(COMPOSITION_REVISION, revisionOf(moved))),
  ).toMatchObject({
    metadata: {
      labels: { 'crossplane.io/composition-name': name, channel: 'next' },
    },
    spec: { revision: 2 },
  });
  expect(revisionOf(await cluster.get(manual))).toBe(revisionOf(automatic));
});
