import { CLUSTER_USAGE, COMPOSITION, conditionOf, refTo, USAGE } from 'sandbox';
import { StreamMirror, unique } from '../harness';
import {
  addressOf,
  CONFIG_MAP,
  eventually,
  expect,
  kinds,
  part,
  test,
} from './Workshop';

const conflict = text => ({
  status: 409,
  message: expect.stringContaining(text),
});
const BUCKETS = 'buckets.storage.example.org';

function usageOf({ apiVersion, kind, metadata }, spec) {
  return {
    ...USAGE,
    metadata: { name: unique('usage'), namespace: 'team-a' },
    spec: {
      of: { apiVersion, kind, resourceRef: { name: metadata.name } },
      ...spec,
    },
  };
}

test('pause, resume and reconcile reach Crossplane', async ({
  workshop,
  cluster,
}) => {
  const { team } = workshop;
  const { params, xr } = await workshop.build([part(CONFIG_MAP)]);
  await workshop.until(params, { health: 'ready' });

  expect(
    await team.setPaused({ params, body: { paused: true } }),
  ).toMatchObject({ health: 'paused' });
  await cluster.until(
    xr,
    'paused',
    object => conditionOf(object, 'Synced').reason === 'ReconcilePaused',
  );
  await expect(team.reconcile({ params, body: {} })).rejects.toMatchObject(
    conflict('Resume it first'),
  );
  await expect(
    team.setPaused({ params, body: { uid: 'another', paused: false } }),
  ).rejects.toMatchObject(conflict('created again'));

  await team.setPaused({ params, body: { paused: false } });
  await workshop.until(params, { health: 'ready', synced: 'True' });
  await team.reconcile({ params, body: {} });
  await eventually(async () =>
    (await team.listEvents({ params })).items.map(({ reason }) => reason),
  ).toContain('ReconcileRequestHandled');
});

test('a revision is pinned, moved and released', async ({
  workshop,
  cluster,
}) => {
  const { team } = workshop;
  const child = part(CONFIG_MAP, { data: { edition: 'first' } });
  const { params } = await workshop.build([child]);
  const edition = async () => (await cluster.get(child)).data.edition;
  const { composition } = await workshop.until(params, {
    health: 'ready',
    composition: { pinned: false },
  });
  const pin = revision => team.setRevision({ params, body: { revision } });
  await pin(composition.revision);

  const pipeline = workshop.pipeline([
    { ...child, data: { edition: 'second' } },
  ]);
  await cluster.patch(refTo(COMPOSITION, composition.name), {
    spec: { pipeline },
  });
  const { revisions } = (
    await workshop.until(params, {
      composition: {
        pinned: true,
        revision: composition.revision,
        revisions: [{ revision: 2 }, { revision: 1 }],
      },
    })
  ).composition;
  expect(await edition()).toBe('first');

  await pin(revisions[0].name);
  await eventually(edition).toBe('second');
  await pin(revisions[1].name);
  await eventually(edition).toBe('first');
  await pin(null);
  await eventually(edition).toBe('second');
  await workshop.until(params, {
    composition: { pinned: false, revision: revisions[0].name },
  });

  const [foreign] = await cluster.list(
    { ...COMPOSITION, kind: 'CompositionRevision' },
    { labelSelector: 'crossplane.io/composition-name=application' },
  );
  await expect(pin(foreign.metadata.name)).rejects.toMatchObject({
    status: 422,
    message: expect.stringContaining('is not a revision of'),
  });
});

test('the preview lists what goes, stays, blocks and depends, and changes nothing', async ({
  workshop,
  cluster,
  scratch,
}) => {
  const kept = part(
    kinds.managed,
    { spec: { managementPolicies: ['Observe', 'Create'] } },
    { annotations: { 'crossplane.io/external-name': 'ledger' } },
  );
  const [settings, managed] = [
    part(CONFIG_MAP),
    part(kinds.managed, { spec: {} }),
  ];
  const { params, xr, name } = await workshop.build([kept, settings, managed]);
  await workshop.until(params, { health: 'ready' });
  await cluster.patch(xr, {
    metadata: { annotations: { 'crossplane-portal.io/components': 'shop' } },
  });
  const user = await scratch.example('bucket');
  const by = ({ apiVersion, kind, metadata }) => ({
    by: { apiVersion, kind, resourceRef: { name: metadata.name } },
  });
  const outside = await scratch.create(usageOf(settings, by(user)));
  // This one only orders the teardown.
  const inside = await scratch.create(usageOf(settings, by(managed)));
  const own = await scratch.create(
    usageOf(xr, { reason: 'Holds the ledger', replayDeletion: true }),
  );
  for (const usage of [outside, inside, own]) await cluster.untilReady(usage);

  await eventually(() =>
    workshop.team.previewDeletion({ params }),
  ).toMatchObject({
    orphaned: [{ name: kept.metadata.name, externalName: 'ledger' }],
    blockers: [
      {
        usage: { name: own.metadata.name },
        protects: { name },
        reason: 'Holds the ledger',
      },
      {
        usage: { name: outside.metadata.name },
        protects: { name: settings.metadata.name },
        by: { kind: 'Bucket', name: user.metadata.name },
      },
    ],
    dependents: ['component:default/shop'],
    warnings: [],
  });
  const { deleted } = await workshop.team.previewDeletion({ params });
  expect(deleted.map(object => object.name).sort()).toEqual(
    [name, settings.metadata.name, managed.metadata.name].sort(),
  );

  await expect(
    workshop.team.deleteResource({ params, query: {} }),
  ).rejects.toMatchObject(
    conflict(
      `${name} cannot be deleted, since the Usage ${own.metadata.name} protects Stack ${name} (“Holds the ledger”).`,
    ),
  );
  // With this note on it, Crossplane would delete it as soon as the Usage goes.
  expect(
    Object.keys((await cluster.get(xr)).metadata.annotations),
  ).not.toContain('usage.crossplane.io/deletion-attempt-with-policy');

  await workshop.team.setProtection({ params, body: { enabled: false } });
  expect((await cluster.get(own)).metadata.deletionTimestamp).toBeUndefined();
});

test('deletion protection holds against the portal and kubectl, and open pages hear of it', async ({
  workshop,
  cluster,
  scratch,
}) => {
  const { team } = workshop;
  const bucket = await cluster.untilReady(await scratch.example('bucket'));
  const params = addressOf(BUCKETS, bucket);
  const protect = enabled => team.setProtection({ params, body: { enabled } });

  await protect(true);
  await protect(true);
  expect(await team.getResource({ params })).toMatchObject({ protected: true });
  await expect(
    team.deleteResource({ params, query: {} }),
  ).rejects.toMatchObject(conflict('deletion protection is on'));
  await cluster.until(
    bucket,
    'in use',
    ({ metadata }) => metadata.labels['crossplane.io/in-use'],
  );
  await expect(cluster.delete(bucket)).rejects.toThrow(
    /in-use by 1 usage.*switched on by user:default\/team-a-dev/,
  );

  // The Bucket is labelled already, so only the Usage itself can bring this event.
  const { blockers } = await team.previewDeletion({ params });
  const stream = new StreamMirror(team, {
    name: params.name,
    detail: Object.values(params).join('/'),
  });
  try {
    await eventually(() => stream.named(params.name)).toBeDefined();
    const heard = stream.events.length;
    await cluster.patch(refTo(USAGE, blockers[0].usage.name, 'team-a'), {
      metadata: { labels: { seen: 'yes' } },
    });
    await eventually(() => stream.events.slice(heard)).toContainEqual({
      event: 'detail',
      data: { ...params, part: 'tree' },
    });
  } finally {
    stream.close();
  }

  await protect(false);
  expect(await team.getResource({ params })).toMatchObject({
    protected: false,
  });
  await eventually(() =>
    team.deleteResource({ params, query: {} }),
  ).toMatchObject({ health: 'deleting' });
  await cluster.untilGone(bucket);
});

test('a cluster-scoped resource is protected by a ClusterUsage', async ({
  portal,
  cluster,
  scratch,
}) => {
  const admin = portal.as('platform-admin');
  const offer = await scratch.offer({ scope: 'Cluster' });
  const xr = await scratch.create({
    ...offer.type,
    metadata: { name: unique('widget') },
    spec: {},
  });
  const params = addressOf(offer.name, xr);

  await eventually(() =>
    admin.setProtection({ params, body: { enabled: true } }),
  ).toMatchObject({ warnings: [] });
  const usages = await cluster.list(CLUSTER_USAGE, {
    labelSelector: 'crossplane-portal.io/protection',
  });
  const usage = usages.find(
    ({ spec }) => spec.of.resourceRef.name === params.name,
  );
  await expect(cluster.delete(xr)).rejects.toThrow(/in-use/);
  await admin.setProtection({ params, body: { enabled: false } });
  await cluster.untilGone(usage);
});

test('a paused claim is torn down in view', async ({
  workshop,
  cluster,
  scratch,
}) => {
  const claim = await cluster.untilReady(await scratch.example('apikey'));
  const params = addressOf('xapikeys.security.example.org', claim);
  await workshop.until(params, {
    health: 'ready',
    progress: { ready: 1, total: 1 },
  });
  const { items } = await workshop.team.getTree({ params });
  expect(items.map(({ role }) => role)).toEqual([
    'claim',
    'composite',
    'other',
  ]);
  const leaf = refTo(CONFIG_MAP, items[2].name, items[2].namespace);
  await cluster.patch(leaf, {
    metadata: { finalizers: ['example.org/backup'] },
  });
  await cluster.pause(claim);

  await workshop.team.deleteResource({ params, query: {} });
  await workshop.until(params, {
    health: 'deleting',
    cause: { code: 'deletion-held', object: { kind: 'ConfigMap' } },
    progress: { total: 1 },
  });
  await cluster.patch(leaf, { metadata: { finalizers: null } });
  await cluster.untilGone(claim);
});

test('a part of another resource, and another team’s resource, cannot be managed', async ({
  workshop,
  portal,
}) => {
  const nested = part(workshop.offer.type, {
    spec: await workshop.composition([part(CONFIG_MAP)]),
  });
  const { params } = await workshop.build([nested]);
  const { uid } = await workshop.until(
    { ...params, name: nested.metadata.name },
    { health: 'ready' },
  );
  const changes = (client, at) => [
    () => client.setPaused({ params: at, body: { paused: true } }),
    () => client.reconcile({ params: at, body: {} }),
    () => client.setRevision({ params: at, body: { revision: null } }),
    () => client.setProtection({ params: at, body: { enabled: true } }),
  ];

  for (const change of changes(workshop.team, {
    ...params,
    name: nested.metadata.name,
  }))
    await expect(change()).rejects.toMatchObject(conflict('is read-only'));
  const other = portal.as('team-b-dev');
  for (const call of [
    ...changes(other, params),
    () => other.getTree({ params }),
    () => other.getTreeObject({ params: { ...params, uid } }),
    () => other.listEvents({ params }),
    () => other.previewDeletion({ params }),
  ])
    await expect(call()).rejects.toMatchObject({ status: 403 });
});
