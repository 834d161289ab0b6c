import { delimiter, dirname, join } from 'node:path';
import {
  CLUSTER_ROLE,
  ensureTools,
  readManifests,
  repoPath,
  startSandbox,
  Supervisor,
} from 'sandbox';
import { Cluster, expect, unique } from '../harness';
import { Adopter, type AppKind } from './Adopter';
import { RUN_DIR } from './globalSetup';

/** A control plane with Crossplane's offerings and no trace of the portal. */
async function startCluster(supervisor: Supervisor, dir: string) {
  const { clusters } = await startSandbox({ dir, supervisor });
  const [{ kubeconfig }] = clusters;
  const tools = await ensureTools(supervisor, console.log);
  const cluster = new Cluster(kubeconfig, dirname(tools.kubectl));
  for (const manifest of readManifests(
    ...['portal', 'cluster-wide', 'example-offerings', 'team-secrets'].map(
      name => repoPath(`examples/rbac/${name}.yaml`),
    ),
  ))
    if (manifest.kind !== 'Namespace') await cluster.delete(manifest);
  await cluster.kubectl('annotate', 'ns', 'team-a', 'backstage.io/owner-');
  const roles = await cluster.list(CLUSTER_ROLE);
  expect(roles.map(role => role.metadata.name)).not.toContain(
    'crossplane-portal',
  );
  return { cluster, kubeconfig, tools };
}

interface Setting {
  adopter: Adopter;
  cluster: Cluster;
  tools: Awaited<ReturnType<typeof ensureTools>>;
  /** Where the logs are kept. */
  dir: string;
}

/** Runs a test with an app and a control plane of its own, and stops both afterwards. */
export async function withAdopter(
  kind: AppKind,
  body: (setting: Setting) => Promise<void>,
): Promise<void> {
  const dir = join(RUN_DIR, unique(kind));
  const supervisor = new Supervisor(join(dir, 'logs'));
  try {
    const { cluster, kubeconfig, tools } = await startCluster(supervisor, dir);
    const adopter = new Adopter(supervisor, kind, {
      CHECKOUT: repoPath(),
      // Yarn refuses a Git URL without a host.
      REPOSITORY: `git+file://127.0.0.1${repoPath()}`,
      KUBECONFIG: kubeconfig,
      PATH: [process.env.PATH, dirname(tools.kubectl)].join(delimiter),
    });
    await body({ adopter, cluster, tools, dir });
  } finally {
    await supervisor.stop();
  }
}
