/*
 * The fleet's promises, on real Crossplane. `FLEET_SIZE=50` gives it more resources.
 */
import { conditionOf } from 'sandbox';
import { Cluster, expect, plantedPassword } from '../harness';
import { needsCrossplane, test } from '../preview/fixtures';
import { at, Fleet, note, partsIn, statesIn, stuck } from './fixtures';

const SIZE = Number(process.env.FLEET_SIZE ?? 6);
const NAMES = Array.from({ length: SIZE }, (_, i) => `w${i + 10}`);
/** One of size 3, and the others of 0, 1 and 2 in turn. */
const sizeOf = (name: string) =>
  name === NAMES.at(-1) ? 3 : NAMES.indexOf(name) % 3;

const bySize = (size: number, then: string, otherwise = '') =>
  `\n{{ if eq (int .observed.composite.resource.spec.size) ${size} }}${then}{{ else }}${otherwise}{{ end }}\n`;
const FIRST = note('login') + note('settings');
const SECOND =
  bySize(3, '{{ fail "too large" }}') +
  bySize(1, note('account'), note('login')) +
  bySize(2, note('settings', 'two'), note('settings'));

/** Each resource's parts, by their names in the Composition. */
async function partsOn(cluster: Cluster, fleet: Fleet) {
  const all = await cluster.list({ apiVersion: 'v1', kind: 'ConfigMap' });
  return fleet.resources.map(({ metadata: { uid } }) =>
    Object.fromEntries(
      all
        .filter(({ metadata }) => metadata.ownerReferences?.[0].uid === uid)
        .map(({ metadata, data }) => [
          metadata.annotations['crossplane.io/composition-resource-name'],
          { uid: metadata.uid, text: data.text },
        ]),
    ),
  );
}

test(`with ${SIZE} resources, the impact is what happens, a bad revision stops at the first wave, and a rollback restores all`, async ({
  cluster,
  scratch,
  state,
  previewing: { portal, notifications },
}) => {
  needsCrossplane(state);
  test.setTimeout(180_000 + SIZE * 12_000);
  const fleet = await Fleet.start({ cluster, scratch, portal }, FIRST);
  await fleet.add(
    Object.fromEntries(NAMES.map(name => [name, { size: sizeOf(name) }])),
  );

  await test.step('the impact is what happens', async () => {
    const before = await partsOn(cluster, fleet);
    const impact = await fleet.impact({
      composition: fleet.composition(SECOND),
    });
    expect(impact).toMatchObject({ total: SIZE, movesAtOnce: SIZE });
    expect(impact.groups.map(group => group.error ?? partsIn(group))).toEqual([
      ['delete login', 'create account'],
      expect.stringContaining('too large'),
      ['update settings'],
    ]);
    const predicted = NAMES.map(name => {
      const group = impact.groups.find(({ resources }) =>
        resources.some(one => one.name === name),
      );
      return [name, group?.error ? 'fails' : partsIn(group ?? { parts: [] })];
    });

    const revision = await fleet.publish(SECOND);
    await fleet.untilAll(
      one =>
        one.revision === revision &&
        one.health === (sizeOf(one.name) === 3 ? 'degraded' : 'ready'),
    );
    const happened = async () => {
      const after = await partsOn(cluster, fleet);
      const xrs = await cluster.list(fleet.offer.type);
      return NAMES.map((name, i) => {
        const synced = conditionOf(
          xrs.find(xr => xr.metadata.name === name),
          'Synced',
        );
        if (synced.message?.includes('too large')) return [name, 'fails'];
        const [old, now] = [before[i], after[i]];
        const stays = (key: string) => old[key]?.uid === now[key]?.uid;
        const each = (action: string, keys: string[]) =>
          keys.map(key => `${action} ${key}`);
        return [
          name,
          [
            ...each(
              'delete',
              Object.keys(old).filter(key => !stays(key)),
            ),
            ...each(
              'update',
              Object.keys(old).filter(
                key => stays(key) && old[key].text !== now[key].text,
              ),
            ),
            ...each(
              'create',
              Object.keys(now).filter(key => !stays(key)),
            ),
          ],
        ];
      });
    };
    await expect.poll(happened).toEqual(predicted);
    await expect
      .poll(() => notifications.map(({ payload }) => payload.title))
      .toContain(
        `${impact.groups[0].count} resources lost parts on moving to revision 2 of ${fleet.offer.name}`,
      );
  });

  await fleet.hold();
  const held = await partsOn(cluster, fleet);
  const everyone = (revision: number) =>
    Object.fromEntries(NAMES.map(name => [name, revision]));
  const waves = [1, '25%', '100%'];

  await test.step('a bad revision stops at the first wave', async () => {
    await fleet.publish(SECOND + stuck('cache'));
    const rollout = await fleet.rollOut({
      waves,
      soakSeconds: 2,
      timeoutSeconds: 15,
    });
    expect(await fleet.until(rollout, 'halted')).toMatchObject({
      wave: 1,
      counts: { failed: 1, skipped: 1, pending: SIZE - 2 },
    });
    expect(await fleet.positions()).toEqual({ ...everyone(2), [NAMES[0]]: 3 });
    await fleet.admin.rollBackRollout(at(rollout));
    await fleet.until(rollout, 'rolled-back');
    expect(await fleet.positions()).toEqual(everyone(2));
    await expect.poll(() => partsOn(cluster, fleet)).toEqual(held);
  });

  await test.step('a rollback restores all', async () => {
    await fleet.publish(SECOND.replaceAll('text: one', 'text: three'));
    const rollout = await fleet.rollOut({ waves, soakSeconds: 2 });
    const failing = NAMES.at(-1);
    expect(statesIn(await fleet.until(rollout, 'done'))[failing]).toBe(
      'unhealthy',
    );
    expect(await fleet.positions()).toEqual({ ...everyone(4), [failing]: 2 });
    expect(await partsOn(cluster, fleet)).not.toEqual(held);
    await fleet.admin.rollBackRollout(at(rollout));
    await fleet.until(rollout, 'rolled-back');
    expect(await fleet.positions()).toEqual(everyone(2));
    expect(await partsOn(cluster, fleet)).toEqual(held);
  });
});

test('an impact shows no password, whatever a posted template makes of it', async ({
  cluster,
  scratch,
  state,
  previewing: { portal },
}) => {
  needsCrossplane(state);
  const fleet = await Fleet.start({ cluster, scratch, portal });
  const password = plantedPassword();
  await fleet.add({ a: { password } });
  const encoded = '.observed.composite.resource.spec.password | b64enc';
  const shown = [];
  for (const template of [
    note('login', `"{{ ${encoded} }}"`) + note('settings'),
    `{{ fail (${encoded}) }}`,
  ]) {
    const impact = await fleet.impact({
      composition: fleet.composition(template),
    });
    const params = { ...fleet.address('a'), id: impact.id };
    shown.push({
      impact,
      own: await fleet.admin.getResourceImpact({ params }),
    });
  }
  expect(shown[0].own.preview.parts[0].fields).toMatchObject([
    { hidden: true },
  ]);
  expect(shown[1].impact.groups[0].error).toContain('error calling fail');
  for (const spelling of [password, btoa(password)])
    expect(JSON.stringify(shown)).not.toContain(spelling);
});
