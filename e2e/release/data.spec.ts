import { createServer } from 'node:net';
import { listen } from 'sandbox';
import { parse, stringify } from 'yaml';
import { Catalog } from '../catalog/Catalog';
import { expect } from '../harness';
import { DATABASE_KINDS } from './data/databases';
import { BUCKET_NAMES, inbox, TASK } from './data/Deployment';
import { test } from './data/fixtures';
import { restore } from './data/restore';
import { Snapshot } from './snapshots';

async function showsEveryBucketAsBefore({ deployment, team, recording }) {
  for (const name of BUCKET_NAMES) {
    const params = deployment.address(name);
    await expect(async () =>
      expect(await team.getResource({ params })).toMatchObject(
        recording.shown[name],
      ),
    ).toPass({ timeout: 60_000 });
  }
  const query = { cluster: 'local', namespace: deployment.namespaces.git };
  const { items } = await team.listResources({ query });
  expect(
    items.map(({ name, pullRequest: { action, state } }) => [
      name,
      action,
      state,
    ]),
  ).toEqual([
    ['accepted', 'create', 'merged'],
    ['declined', 'create', 'closed'],
    ['edited', 'update', 'merged'],
    ['proposed', 'create', 'open'],
    ['retired', 'delete', 'open'],
  ]);
}

async function honoursTheTaskGrant({ deployment, portal, recording }) {
  const progressOf = (name, task) =>
    deployment
      .asScaffolder(portal)
      .getTaskProgress({ params: { ...deployment.address(name), task } });
  expect(await progressOf('invoices', TASK)).toMatchObject({
    summary: { uid: recording.shown.invoices.uid, health: 'ready' },
  });
  const refusal = { status: 403 };
  await expect(progressOf('invoices', 'another')).rejects.toMatchObject(
    refusal,
  );
  await expect(progressOf('broken', TASK)).rejects.toMatchObject(refusal);
}

async function tellsOwnersOnlyWhatIsNew(upgraded) {
  const { deployment, portal, team, recording, shifted } = upgraded;
  const { cluster, scratch } = upgraded;
  await cluster.patch(deployment.bucket('mended'), {
    spec: { crossplane: { compositionRef: { name: 'bucket-configmap' } } },
  });
  // By the time that a new Bucket's notifications are in, any repeat for an old one would be too.
  const body = { ...deployment.request('invoices'), name: 'fresh' };
  await team.createResource({ body });
  const metadata = { name: body.name, namespace: body.namespace };
  scratch.track({ ...deployment.bucket('invoices'), metadata });
  await expect
    .poll(async () => (await inbox(portal)).sort())
    .toEqual([
      'Storage bucket fresh has expired',
      'Storage bucket fresh is ready',
      'Storage bucket mended has recovered and is ready',
    ]);
  await expect.poll(() => deployment.notificationsSent()).toBe(3);

  for (const name of ['invoices', 'broken']) {
    const params = deployment.address(name);
    expect((await team.getResource({ params })).progress.since).toBe(
      shifted(recording.healthSince[name]),
    );
  }
}

async function recognizesRepeats({ deployment, team, recording }) {
  const { shown, git } = recording;
  const send = (name, changes = {}) =>
    team.createResource({ body: { ...deployment.request(name), ...changes } });

  expect(await send('invoices')).toMatchObject({ uid: shown.invoices.uid });
  for (const name of ['proposed', 'accepted']) {
    const { pullRequest } = shown[name];
    expect(await send(name)).toMatchObject({ pullRequest });
    // Without its id, a request is known by its content.
    expect(await send(name, { requestId: undefined })).toMatchObject({
      pullRequest,
    });
  }
  await expect(
    send('proposed', { requestId: 'second', spec: {} }),
  ).rejects.toMatchObject({ status: 409 });
  expect(deployment.host.pulls).toHaveLength(git.pulls.length);
}

/** The release stored no draft and no commit, so both are worked out from the record and the branch. */
async function updatesTheOpenRequests({ deployment, recording }) {
  const { host, namespaces } = deployment;
  const path = `local/${namespaces.git}/kustomization.yaml`;
  const filesOf = (...names) => names.map(name => `bucket-${name}.yaml`);
  const listedFor = name => () => {
    const { branch } = host.pullAt(recording.shown[name].pullRequest.url);
    return parse(host.filesOn(branch)[path] ?? '')?.resources;
  };
  host.write({
    [path]: stringify({ resources: filesOf('accepted', 'edited', 'retired') }),
  });
  await expect
    .poll(listedFor('proposed'))
    .toEqual(filesOf('accepted', 'edited', 'proposed', 'retired'));
  await expect
    .poll(listedFor('retired'))
    .toEqual(filesOf('accepted', 'edited'));
}

const changesOf = async (team, { namespaces }) =>
  (await team.listChanges({ query: { namespace: namespaces.git } })).items;

async function hasAChangeForEachRequest({ deployment, team, recording }) {
  await expect
    .poll(async () =>
      (await changesOf(team, deployment))
        .filter(({ origin }) => origin === 'portal')
        .map(({ name, action, state, requestedBy, pullRequest }) => {
          expect(pullRequest.url).toBe(recording.shown[name].pullRequest.url);
          return `${name} ${action} ${state} ${requestedBy}`;
        })
        .sort(),
    )
    .toEqual(
      [
        'accepted create proposed',
        'declined create rejected',
        'edited edit proposed',
        'proposed create proposed',
        'retired delete proposed',
      ].map(line => `${line} user:default/team-a-dev`),
    );
}

async function followsRequestsToTheirEnd({ deployment, team, recording }) {
  const { host } = deployment;
  const detailOf = name =>
    team.getResource({ params: deployment.address(name) });
  const stateOf = name => async () => (await detailOf(name)).pullRequest?.state;

  host.merge(host.pullAt(recording.shown.proposed.pullRequest.url));
  await expect.poll(stateOf('proposed')).toBe('merged');
  // The polls so far have not mistaken the old value in the cluster for the edit.
  expect(await stateOf('edited')()).toBe('merged');

  for (const name of ['proposed', 'accepted', 'edited']) {
    await deployment.sync(name);
    await expect.poll(stateOf(name)).toBeUndefined();
    expect(await detailOf(name)).toMatchObject({
      uid: expect.stringMatching(/./),
      requestedBy: 'user:default/team-a-dev',
    });
  }
  expect((await detailOf('edited')).spec.region).toBe('eu-ch2');
  // The release kept no values of an edit, so these are the ones that arrived.
  await expect
    .poll(async () =>
      (await changesOf(team, deployment)).filter(
        ({ name, action }) => name === 'edited' && action === 'edit',
      ),
    )
    .toMatchObject([
      { origin: 'portal', state: 'applied', diff: [{ after: 'eu-ch2' }] },
    ]);
}

async function editsAManifestInGit({ deployment, team }) {
  const params = deployment.address('accepted');
  const before = deployment.manifestInGit('accepted');
  const { uid, spec } = await team.getResource({ params });
  const { pullRequest } = await team.updateResource({
    params,
    body: { uid, base: spec, spec: { ...spec, region: 'eu-de' } },
  });
  const { branch } = deployment.host.pullAt(pullRequest.url);
  expect(deployment.manifestInGit('accepted', branch)).toEqual({
    ...before,
    spec: { ...before.spec, region: 'eu-de' },
  });
}

async function liftsTheProtection({ deployment, team, recording, cluster }) {
  const params = deployment.address('invoices');
  await expect(team.deleteResource({ params })).rejects.toMatchObject({
    status: 409,
  });
  await team.setProtection({ params, body: { enabled: false } });
  const usage = recording.objects.find(
    ({ manifest }) => manifest.kind === 'Usage',
  );
  await cluster.untilGone(usage.manifest);
}

/** The catalog starts empty and the cluster is out of reach, so these can come only from the module's ledger. */
async function keepsTheEntitiesOfALostCluster({ portal, recording }) {
  const catalog = new Catalog(portal);
  const filter =
    'metadata.labels.crossplane-portal.io/cluster=remote,kind=Resource';
  await expect.poll(() => catalog.query(filter)).toHaveLength(2);
  for (const { metadata } of await catalog.query(filter)) {
    const { labels, annotations } = recording.entities[metadata.name];
    expect(metadata).toMatchObject({
      annotations,
      labels: { ...labels, 'crossplane-portal.io/stale': 'true' },
    });
  }
}

// In this order, since the later ones change what the earlier ones look at.
const STEPS = {
  'shows every Bucket and pull request as before': showsEveryBucketAsBefore,
  'honours the task grant': honoursTheTaskGrant,
  'goes on from the health history': tellsOwnersOnlyWhatIsNew,
  'has a change for each pull request': hasAChangeForEachRequest,
  'recognizes a repeat of a request': recognizesRepeats,
  'brings the open requests up to date': updatesTheOpenRequests,
  'follows the pull requests to their end': followsRequestsToTheirEnd,
  'edits a manifest in Git': editsAManifestInGit,
  'lifts the deletion protection': liftsTheProtection,
  'keeps the entities of a lost cluster': keepsTheEntitiesOfALostCluster,
};

const lostCluster = createServer(socket => socket.destroy());
const lost = { url: '', token: 'unused' };
test.beforeAll(async () => {
  lost.url = `https://127.0.0.1:${await listen(lostCluster)}`;
});
test.afterAll(() => lostCluster.close());

for (const snapshot of Snapshot.all()) {
  for (const kind of DATABASE_KINDS) {
    test.describe(`on ${kind}`, () => {
      test.use({ kind });

      test(`what the release ${snapshot.release} stored opens whole`, async ({
        deployment,
        cluster,
        scratch,
      }) => {
        test.slow();
        const rig = { deployment, cluster, scratch };
        const restored = await restore({ ...rig, snapshot, kind });
        const portal = await deployment.startBackend(lost);
        const team = portal.as('team-a-dev');
        for (const [title, step] of Object.entries(STEPS))
          await test.step(title, () =>
            step({ ...rig, ...restored, portal, team }),
          );
      });
    });
  }
}
