/* What memory and time add to a resource's health, and that every view shows the same of it. */
import { join } from 'node:path';
import { unique } from '../harness';
import { StreamMirror } from '../harness/StreamMirror';
import {
  AVAILABLE,
  condition,
  eventually,
  expect,
  kinds,
  part,
  SYNCED,
  test as base,
  unsynced,
  Workshop,
} from './Workshop';

const PLATFORM = 'group:default/platform';
const OWNERS = 'group:default/team-a';

/** An offering whose XRD gives its resources seconds in place of minutes. */
const test = base.extend<{ hasty: Workshop }>({
  hasty: async ({ stacks: _, cluster, scratch, portal }, use) => {
    const offer = await scratch.offer({
      kind: 'Stack',
      annotations: {
        'crossplane-portal.io/grace-period': '3s',
        'crossplane-portal.io/wait-limit': '10s',
      },
    });
    await use(new Workshop(offer, cluster, scratch, portal));
  },
});

/** The titles and descriptions that a group got about a resource. */
const toldTo = (plugin, group, name) =>
  plugin.notifications
    .filter(({ recipients }) => recipients.entityRef.includes(group))
    .map(({ payload }) => `${payload.title}: ${payload.description}`)
    .filter(text => text.includes(name));

async function failureOf(portal, { name }) {
  const { failures } = await portal
    .as('platform-viewer')
    .getInventoryOverview();
  return failures.find(({ resources }) => resources.some(r => r.name === name));
}

/** Makes a ready resource unready, with nothing that reports an error. */
async function takeDown(workshop, cluster, xr, child) {
  const annotations = {
    ...child.metadata.annotations,
    'gotemplating.fn.crossplane.io/ready': 'False',
  };
  const spec = await workshop.composition([
    { ...child, metadata: { ...child.metadata, annotations } },
  ]);
  await workshop.report(child, [
    SYNCED,
    condition('Ready', 'False', 'Unavailable', 'no member answers'),
  ]);
  await cluster.patch(xr, { spec });
}

test('a resource that stops being ready is failing in every view, and both teams are told', async ({
  hasty,
  cluster,
  portal,
  plugin,
}) => {
  const child = part(kinds.managed, { spec: {} });
  const { params, name, xr } = await hasty.build([child]);
  await hasty.report(child, [AVAILABLE, SYNCED]);
  await eventually(() => toldTo(plugin, OWNERS, name)).toHaveLength(1);
  const mirror = new StreamMirror(hasty.team, { name });

  try {
    await takeDown(hasty, cluster, xr, child);
    await eventually(() => mirror.named(name)).toMatchObject({
      health: 'failing',
      mustAct: 'platform',
    });
    expect(JSON.stringify(mirror.events)).not.toContain('provisioning');
  } finally {
    mirror.close();
  }
  await hasty.until(params, {
    health: 'failing',
    cause: {
      code: 'no-longer-ready',
      message: `AwsRds ${child.metadata.name} is no longer ready, and that has lasted over 3 seconds: “no member answers”; the platform team must look into it.`,
    },
  });
  expect(await failureOf(portal, params)).toMatchObject({
    title: 'It is no longer ready',
    actor: 'platform',
  });
  const said = expect.stringMatching(
    /is (failing|degraded): .*It is no longer ready\. The platform team needs to act/,
  );
  await eventually(() => toldTo(plugin, PLATFORM, name)).toEqual([said]);
  expect(toldTo(plugin, OWNERS, name).slice(1)).toEqual([said]);
});

test('a restart does not forget that a resource was ready', async ({
  workshop,
  cluster,
  extraPlugin,
  state,
}) => {
  const directory = join(state.binDir, '..', unique('kept'));
  const config = [{ backend: { database: { connection: { directory } } } }];
  const child = part(kinds.managed, { spec: {} });
  const { params, name, xr } = await workshop.build([child]);
  const before = await extraPlugin({ config });
  await eventually(async () => {
    const client = before.portal.as('team-a-dev');
    return (await client.listResources({ query: { name } })).items;
  }).toMatchObject([{ health: 'ready' }]);
  await before.stop();

  await takeDown(workshop, cluster, xr, child);
  await workshop.until(params, { ready: 'False' });
  const after = await extraPlugin({ config });
  try {
    await eventually(async () => {
      const client = after.portal.as('team-a-dev');
      return (await client.listResources({ query: { name } })).items;
    }).toMatchObject([
      { ready: 'False', health: expect.stringMatching(/^(updating|failing)$/) },
    ]);
  } finally {
    await after.stop();
  }
});

test('a wait ends at the XRD’s limit with no event, and the platform team hears once of two', async ({
  hasty,
  portal,
  plugin,
}) => {
  const said =
    'cannot resolve references: SubnetID: no resources matched selector';
  const [one, two] = await Promise.all(
    [1, 2].map(async () => {
      const child = part(kinds.managed, { spec: {} }, { ready: false });
      const built = await hasty.build([child]);
      await hasty.report(child, [unsynced(said)]);
      return built;
    }),
  );

  await eventually(() => failureOf(portal, one.params)).toMatchObject({
    title: 'It takes too long',
    count: 2,
  });
  await hasty.until(two.params, {
    health: 'failing',
    cause: { code: 'overdue', actor: 'platform', detail: said },
  });
  const names = `${one.name}|${two.name}`;
  const about = group =>
    toldTo(plugin, group, '').filter(text => text.match(names));
  await eventually(
    () => new Set(about(OWNERS).join().match(new RegExp(names, 'g'))).size,
  ).toBe(2);
  await eventually(() => about(PLATFORM)).toHaveLength(1);
});

test('a deletion that never ends is in the overview, and is announced', async ({
  hasty,
  cluster,
  portal,
  plugin,
}) => {
  const child = part(kinds.managed, { spec: {} });
  const { params, name, xr } = await hasty.build([child]);
  await hasty.report(child, [AVAILABLE, SYNCED]);
  await hasty.until(params, { health: 'ready' });
  const finalizers = ['finalizer.managedresource.crossplane.io'];
  await cluster.patch(child, { metadata: { finalizers } });

  try {
    await cluster.kubectl(
      'delete',
      hasty.offer.name,
      xr.metadata.name,
      '--namespace=team-a',
      '--cascade=foreground',
      '--wait=false',
    );
    await eventually(() => failureOf(portal, params)).toMatchObject({
      title: 'The deletion is held up',
      actor: 'platform',
    });
    await hasty.until(params, {
      health: 'deleting',
      mustAct: 'platform',
      causeCode: 'deletion-held',
      cause: { code: 'deletion-held', actor: 'platform' },
    });
    await eventually(() => toldTo(plugin, PLATFORM, name)).toEqual([
      expect.stringContaining('is stuck deleting'),
    ]);
  } finally {
    await cluster.patch(child, { metadata: { finalizers: null } });
  }
});

test('an invalid part has the same actor on the page, in the overview and in the notification', async ({
  workshop,
  portal,
  plugin,
}) => {
  const child = part(kinds.managed, { spec: { size: 700 } }, { ready: false });
  const { params, name } = await workshop.build([child], { size: 700 });

  await workshop.until(params, {
    mustAct: 'requester',
    causeCode: 'invalid-child',
    cause: { code: 'invalid-child', actor: 'requester' },
  });
  expect(await failureOf(portal, params)).toMatchObject({ actor: 'requester' });
  await eventually(() => toldTo(plugin, OWNERS, name)).toEqual([
    expect.stringContaining('Your team needs to act'),
  ]);
  expect(toldTo(plugin, PLATFORM, name)).toEqual([]);
});

test('a function’s own condition is the cause', async ({
  workshop,
  cluster,
}) => {
  const child = part(kinds.managed, { spec: {} }, { ready: false });
  const { params, xr, name } = await workshop.build([child]);
  await workshop.until(params, { ready: 'False', synced: 'True' });
  const own = condition(
    'ImageReady',
    'False',
    'FailedToCreate',
    'The base image is gone',
  );

  // Crossplane keeps a condition that is not its own, as it keeps a function's.
  await eventually(async () => {
    const { conditions } = (await cluster.get(xr)).status;
    const others = conditions.filter(({ type }) => type !== own.type);
    await cluster.patchStatus(xr, { conditions: [...others, own] });
    return workshop.team.getResource({ params });
  }).toMatchObject({
    health: 'failing',
    cause: {
      code: 'function-condition',
      message: `Stack ${name} reports that ImageReady is false (FailedToCreate): “The base image is gone”; the platform team must look into it.`,
    },
  });
});
