import { KubeObject, Manifest } from 'sandbox';
import { Catalog } from '../../catalog/Catalog';
import { Cluster, expect, Portal } from '../../harness';
import { DATABASE_KINDS, PLUGINS } from '../data/databases';
import {
  BUCKET,
  BUCKET_NAMES,
  BucketName,
  BUCKETS,
  Deployment,
  inbox,
  TASK,
} from '../data/Deployment';
import { test } from '../data/fixtures';
import { RECORDED_URLS, Recording, replaceEach } from '../data/Recording';
import { snapshotOfHead } from './target';

const USAGE = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' };
const BROKEN = ['broken', 'mended'] as const;
const MISSING = { compositionRef: { name: 'no-such-composition' } };
/** What a reply takes from stored data, rather than from the engine or the clock. */
const STORED_FIELDS = [
  ...['uid', 'kind', 'entityRef', 'owner', 'health', 'components', 'system'],
  ...['expiresAt', 'requestedBy', 'protected', 'delivery', 'pullRequest'],
];

const only = (object: object = {}, keeps: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => keeps(key)));
const ours = (notes?: object) =>
  only(notes, key => key.startsWith('crossplane-portal.io/'));

async function useDirectly(
  deployment: Deployment,
  portal: Portal,
  cluster: Cluster,
) {
  const team = portal.as('team-a-dev');
  for (const name of ['invoices', 'broken', 'mended'] as const) {
    await team.createResource({ body: deployment.request(name) });
    await expect.poll(() => inbox(portal)).toContain(`Bucket ${name} is ready`);
  }
  for (const name of BROKEN) {
    await cluster.patch(deployment.bucket(name), {
      spec: { crossplane: MISSING },
    });
    await expect
      .poll(() => inbox(portal))
      .toContainEqual(expect.stringMatching(`${name} is (failing|degraded)`));
  }
  const params = deployment.address('invoices');
  await team.setProtection({ params, body: { enabled: true } });
  await team.grantTask({ params: { ...params, task: TASK } });
  await expect
    .poll(() => inbox(portal))
    .toContain('Bucket invoices has expired');
}

async function useThroughGit(deployment: Deployment, portal: Portal) {
  const team = portal.as('team-a-dev');
  const { host } = deployment;
  const latest = () => host.pulls[host.pulls.length - 1];
  const detailOf = (name: BucketName) =>
    team.getResource({ params: deployment.address(name) });
  const until = (name: BucketName, state?: string) =>
    expect
      .poll(async () => (await detailOf(name)).pullRequest?.state)
      .toBe(state);

  for (const name of ['edited', 'retired', 'accepted'] as const) {
    await team.createResource({ body: deployment.request(name) });
    host.merge(latest());
    await until(name, 'merged');
  }
  for (const name of ['edited', 'retired'] as const) {
    await deployment.sync(name);
    await expect.poll(() => inbox(portal)).toContain(`Bucket ${name} is ready`);
  }

  const { uid, spec } = await detailOf('edited');
  await team.updateResource({
    params: deployment.address('edited'),
    body: { uid, base: spec, spec: { ...spec, region: 'eu-ch2' } },
  });
  host.merge(latest());
  await until('edited', 'merged');

  await team.createResource({ body: deployment.request('declined') });
  latest().state = 'closed';
  await until('declined', 'closed');

  await team.createResource({ body: deployment.request('proposed') });
  await team.deleteResource({ params: deployment.address('retired') });
  await until('retired', 'open');
}

function authoredPart({ apiVersion, kind, metadata, spec }: KubeObject) {
  const { name, namespace, labels, annotations, uid } = metadata;
  const isBroken = BROKEN.some(broken => broken === name);
  const manifest: Manifest = {
    apiVersion,
    kind,
    metadata: {
      name,
      namespace,
      labels: ours(labels),
      annotations: ours(annotations),
    },
    spec: { ...spec, crossplane: isBroken ? MISSING : undefined },
  };
  return { uid: uid!, manifest };
}

async function observe(
  deployment: Deployment,
  portal: Portal,
  cluster: Cluster,
): Promise<Recording> {
  const { host, namespaces } = deployment;
  const [shown, healthSince] = [{}, {}] as [
    Recording['shown'],
    Recording['healthSince'],
  ];
  for (const name of BUCKET_NAMES) {
    const params = deployment.address(name);
    const detail = await portal.as('team-a-dev').getResource({ params });
    shown[name] = {
      ...only(detail, key => STORED_FIELDS.includes(key)),
      spec: only(detail.spec, key => key !== 'crossplane'),
    };
    if (detail.uid) healthSince[name] = detail.progress.since;
  }

  const catalog = new Catalog(portal);
  const entities: Recording['entities'] = {};
  for (const name of ['edited', 'retired']) {
    const key = `remote/${BUCKETS}/${namespaces.git}/${name}`;
    const { metadata } = await catalog.untilLabel(key, 'health', 'ready');
    entities[metadata.name] = {
      labels: ours(metadata.labels),
      annotations: ours(metadata.annotations),
    };
  }

  const objects: KubeObject[] = [];
  for (const type of [BUCKET, USAGE])
    for (const namespace of Object.values(namespaces))
      objects.push(...(await cluster.list(type, { namespace })));
  const branches = Object.fromEntries(
    [...host.branches.keys()].map(name => [name, host.filesOn(name)]),
  );
  return {
    endedAt: Date.now(),
    objects: objects.map(authoredPart),
    git: { branches, pulls: host.pulls },
    shown,
    healthSince,
    entities,
  };
}

for (const kind of DATABASE_KINDS) {
  test.describe(kind, () => {
    test.use({ kind });

    test('records what it stores', async ({ deployment, cluster, state }) => {
      const snapshot = snapshotOfHead();
      const portal = await deployment.startBackend({
        kubeconfig: state.clusters[0].portalKubeconfig,
      });
      const params = { cluster: 'local', offering: BUCKETS };
      await expect(() =>
        portal.as('team-a-dev').getOffering({ params }),
      ).toPass();
      await useDirectly(deployment, portal, cluster);
      await useThroughGit(deployment, portal);
      const recording = await observe(deployment, portal, cluster);
      await deployment.stop();

      const write = (file: string, text: string) =>
        snapshot.write(
          `${kind}/${file}`,
          replaceEach(text, [
            [deployment.host.url, RECORDED_URLS.git],
            [portal.url, RECORDED_URLS.portal],
          ]),
        );
      write('recording.json', `${JSON.stringify(recording, null, 2)}\n`);
      for (const plugin of PLUGINS)
        write(`${plugin}.sql`, deployment.databases.dump(plugin));
    });
  });
}
