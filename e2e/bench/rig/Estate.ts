import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  ControlPlane,
  ensureTools,
  Fields,
  Kube,
  KubeType,
  PORTAL_ACCOUNT,
  startControlPlane,
  startPostgres,
  State,
  Supervisor,
  waitFor,
} from 'sandbox';
import { unique } from '../../harness';
import { cached, RUN_DIR } from './cache';
import { Host, HostOptions } from './Host';
import { managedTypes, Size, xrTypes } from './objects';
import { seed } from './seed';
import { seedInEtcd } from './seedInEtcd';

async function startPlane(supervisor: Supervisor, dir: string) {
  mkdirSync(dir, { recursive: true });
  const policy = join(dir, 'count-requests.json');
  writeFileSync(
    policy,
    JSON.stringify({
      apiVersion: 'audit.k8s.io/v1',
      kind: 'Policy',
      omitStages: ['ResponseStarted', 'ResponseComplete'],
      rules: [{ level: 'Metadata', userGroups: ['system:serviceaccounts'] }],
    }),
  );
  return startControlPlane({
    name: unique('cluster'),
    dir,
    supervisor,
    tools: await ensureTools(supervisor, console.log),
    apiServerArgs: [`--audit-policy-file=${policy}`],
  });
}

/** etcd's data for a cluster of this size. Seeding takes minutes, and a copy takes seconds. */
function seededData(supervisor: Supervisor, size: Size): Promise<string> {
  const inputs = [
    'e2e/bench/rig/{objects,seed,seedInEtcd}.ts',
    'examples/{rbac/*,org/namespaces.yaml,crossplane/bucket/xrd.yaml}',
    'packages/sandbox/src/{tools.ts,standIn/ownCrds.ts,standIn/definition/*}',
  ];
  const name = `etcd-${size.xrds}-${size.xrs}-${size.children}`;
  return cached(name, inputs, async target => {
    const dir = join(RUN_DIR, unique('seed'));
    const plane = await startPlane(supervisor, dir);
    await seed(plane.kube, size);
    for (const program of [plane.controllerManager, plane.apiServer])
      await program.stop();
    if (size.inEtcd) {
      const { etcd } = await ensureTools(supervisor, console.log);
      seedInEtcd(join(dirname(etcd), 'etcdctl'), plane.etcdUrl, size);
    }
    await plane.etcd.stop('SIGTERM');
    cpSync(join(dir, 'etcd'), target, { recursive: true });
  });
}

/** A real API server full of resources, and a PostgreSQL server for the portals that watch it. */
export class Estate {
  /** An admin's client, whose requests are not counted. */
  readonly kube: Kube;

  private constructor(
    readonly size: Size,
    readonly plane: ControlPlane,
    readonly hostOptions: HostOptions,
    private readonly dir: string,
  ) {
    this.kube = plane.kube;
  }

  /** Stopping the supervisor stops it, and all its hosts. */
  static async start(supervisor: Supervisor, size: Size): Promise<Estate> {
    const dir = join(RUN_DIR, unique('estate'));
    cpSync(await seededData(supervisor, size), join(dir, 'etcd'), {
      recursive: true,
    });
    supervisor.removeAtExit(join(dir, 'etcd'));
    const plane = await startPlane(supervisor, dir);
    // Its garbage collector would watch every object, on the processors that are being measured.
    await plane.controllerManager.stop();
    const postgres: State['postgres'] = await startPostgres(
      supervisor,
      await ensureTools(supervisor, console.log),
    );
    const portalKubeconfig = await plane.kubeconfigFor(
      PORTAL_ACCOUNT.namespace,
      PORTAL_ACCOUNT.name,
    );
    const estate = new Estate(
      size,
      plane,
      { supervisor, postgres, portalKubeconfig },
      dir,
    );
    await Promise.all(estate.types.map(type => estate.untilCached(type)));
    return estate;
  }

  get types(): KubeType[] {
    return [...xrTypes(this.size), ...managedTypes(this.size)];
  }

  /** Starts the portal, and waits until its index is complete. */
  async startPortal(...config: Fields[]): Promise<Host> {
    const host = await Host.start({ ...this.hostOptions, config });
    await host.untilSynced(this.size.xrds);
    return host;
  }

  /** When each request of a ServiceAccount reached the API server, by its audit log. */
  requestTimes(account: string, since: number, until = Date.now()): number[] {
    return readFileSync(join(this.dir, 'audit.log'), 'utf8')
      .split('\n')
      .slice(0, -1)
      .map(line => JSON.parse(line))
      .filter(({ user }) => user.username.endsWith(`:${account}`))
      .map(event => Date.parse(event.requestReceivedTimestamp))
      .filter(time => time >= since && time <= until);
  }

  /** The API server refuses watches on a kind until it has read all of it. */
  private async untilCached(type: KubeType): Promise<void> {
    await waitFor(`the API server to cache ${type.kind}`, async () => {
      const watch = await this.kube.open(
        await this.kube.collectionPath(type, 'default'),
        { query: { watch: 'true', resourceVersion: '0' } },
      );
      return watch.on('error', () => {}).destroy();
    });
  }
}
