import { conditionOf } from 'sandbox';
import { expect } from '../harness';
import { untilOffered } from '../security/widgets';
import { MOST_WAITS, refused, scriptFor, test, tooManyWaits } from './fixtures';

const DATABASE = {
  name: 'dbinstances.database.example.org',
  type: { apiVersion: 'database.example.org/v1alpha1', kind: 'DbInstance' },
};

test('ready is never of the spec before, and deleted waits for the last part', async ({
  portal,
  scratch,
  cluster,
}) => {
  const { apply, wait, params, ref } = scriptFor(portal, DATABASE);
  scratch.track(ref);
  await expect(wait()).rejects.toMatchObject(refused(404, params.name));
  for (const size of [40, 41, 42, 43]) {
    await apply({ name: 'declared', team: 'team-a', size });
    await wait({ timeoutSeconds: 120 });
    const object = await cluster.get(ref);
    expect(object.spec.size).toBe(size);
    expect(conditionOf(object, 'Ready')).toMatchObject({
      status: 'True',
      observedGeneration: object.metadata.generation,
    });
  }

  const team = portal.as('team-a-dev');
  const { items } = await team.getTree({ params });
  const held = items.find(({ kind }) => kind === 'Role');
  const part = {
    apiVersion: held.apiVersion,
    kind: held.kind,
    metadata: { name: held.name, namespace: 'team-a' },
  };
  const setFinalizers = async (alter: (all: string[]) => string[]) => {
    const { resourceVersion, finalizers = [] } = (await cluster.get(part))
      .metadata;
    await cluster.patch(part, {
      metadata: { resourceVersion, finalizers: alter(finalizers) },
    });
  };
  const HOLD = 'example.org/hold';
  await expect(() => setFinalizers(all => [...all, HOLD])).toPass();
  await team.deleteResource({ params });
  const gone = wait({ until: 'deleted', timeoutSeconds: 150 });
  await expect(wait()).rejects.toMatchObject(refused(409, 'is deleting'));
  await expect(
    wait({ until: 'deleted', timeoutSeconds: 1 }),
  ).rejects.toMatchObject(refused(408, 'is not deleted after 1 s'));
  await expect(() =>
    setFinalizers(all => all.filter(one => one !== HOLD)),
  ).toPass();
  expect(await gone).toEqual({ reached: 'deleted' });
  expect(await cluster.find(part)).toBeUndefined();
});

test('a timeout gives the cause, and a pause ends the wait', async ({
  portal,
  scratch,
  cluster,
}) => {
  const offer = await scratch.offer({ composition: false });
  await untilOffered(portal, offer.name, 'team-a');
  const { manifestOf, wait, params, ref } = scriptFor(portal, offer);
  await scratch.create(manifestOf({}));
  await wait({ until: 'failing' });
  const { cause } = await portal.as('team-a-dev').getResource({ params });
  await expect(wait({ timeoutSeconds: 1 })).rejects.toMatchObject(
    refused(408, `Its health is failing. ${cause.message}`),
  );

  const waiting = wait().catch(error => error);
  await cluster.pause(ref);
  expect(await waiting).toMatchObject(refused(409, 'Its health is paused'));
  for (const query of [{ timeoutSeconds: 1801 }, { until: 'fine' }, { a: 1 }])
    await expect(wait(query)).rejects.toMatchObject({ status: 400 });
});

test('absence is told only where the portal can see, and to one who may read', async ({
  scripted,
}) => {
  const { wait, plugin, params, apply, team, addressOf } = await scripted([]);
  const query = { until: 'deleted' } as const;
  expect(await wait(query)).toEqual({ reached: 'deleted' });
  const as = (caller: string, more = {}) =>
    plugin.portal
      .as(caller)
      .waitForResource({ params: { ...params, ...more }, query });
  await expect(as('team-b-dev')).rejects.toMatchObject({ status: 403 });
  for (const more of [{ namespace: 'team-b' }, { offering: 'none.test' }])
    await expect(as('platform-admin', more)).rejects.toMatchObject({
      status: 404,
    });

  const { change } = await apply({});
  await expect(
    team.waitForResource({ params: addressOf(), query: { change: change.id } }),
  ).rejects.toMatchObject(refused(404, 'is not of'));
});

test("a caller's waits are bounded, and end when they leave", async ({
  scripted,
}) => {
  const { apply, wait, plugin, params, team } = await scripted([]);
  await apply({});
  await wait();
  const leaving = new AbortController();
  expect(
    await Promise.race(tooManyWaits(team, params, leaving.signal)),
  ).toMatchObject(refused(429, `${MOST_WAITS} waits`));
  await plugin.portal.as('platform-admin').waitForResource({ params });
  leaving.abort();
  await expect(() => wait()).toPass({ timeout: 60_000 });
});
