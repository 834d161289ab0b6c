import { randomUUID } from 'node:crypto';
import { BackendOptions, Fields, NAMESPACE, State } from 'sandbox';
import { parse } from 'yaml';
import { GitHubStandIn } from '../../gitops/GitHubStandIn';
import { Cluster, ExtraBackend, Portal, Scratch } from '../../harness';
import { DatabaseKind, Databases } from './databases';

export const BUCKETS = 'buckets.storage.example.org';
export const BUCKET = {
  apiVersion: 'storage.example.org/v1alpha1',
  kind: 'Bucket',
};
export const TASK = 'nightly-export';

/** The Buckets that a recording holds. Those in `direct` were written to the cluster, and the rest went through Git. */
const NAMES = {
  direct: ['invoices', 'broken', 'mended'],
  git: ['proposed', 'accepted', 'declined', 'edited', 'retired'],
} as const;
export const BUCKET_NAMES = [...NAMES.direct, ...NAMES.git];
export type BucketName = (typeof BUCKET_NAMES)[number];

interface DeploymentOptions {
  kind: DatabaseKind;
  databases: Databases;
  state: State;
  cluster: Cluster;
  scratch: Scratch;
  extraBackend(
    options: Pick<BackendOptions, 'clusters' | 'config'>,
  ): Promise<ExtraBackend>;
}

/**
 * The installation that a release is recorded in, and that today's backend then takes over.
 * Its names are fixed, since entity refs, branches and Usages hold hashes of them.
 */
export class Deployment {
  readonly host = new GitHubStandIn();
  readonly namespaces: Record<keyof typeof NAMES, string>;
  private readonly scaffolderToken = randomUUID();
  private backend?: ExtraBackend;

  constructor(private readonly options: DeploymentOptions) {
    const direct = `release-${options.kind}`;
    this.namespaces = { direct, git: `${direct}-git` };
  }

  get databases(): Databases {
    return this.options.databases;
  }

  async prepare(): Promise<void> {
    const { cluster, scratch } = this.options;
    await this.host.start();
    for (const name of Object.values(this.namespaces)) {
      const annotations = { 'backstage.io/owner': 'team-a' };
      const namespace = { ...NAMESPACE, metadata: { name, annotations } };
      // An earlier run on the same cluster may still be tearing it down.
      await cluster.untilGone(namespace);
      await scratch.create(namespace);
    }
  }

  /** `remote` says how to reach a second cluster, which only the catalog's ledger is about. */
  async startBackend(remote: Fields): Promise<Portal> {
    const { state, databases, extraBackend } = this.options;
    const { direct, git } = this.namespaces;
    const tokens = {
      'external:demo-service': state.serviceToken,
      'plugin:scaffolder': this.scaffolderToken,
    };
    const externalAccess = Object.entries(tokens).map(([subject, token]) => ({
      type: 'static',
      options: { subject, token },
    }));
    this.backend = await extraBackend({
      clusters: [
        {
          name: 'local',
          kubeconfig: state.clusters[0].portalKubeconfig,
          namespaces: [direct, git],
          delivery: {
            mode: 'pull-request',
            repository: this.host.repository,
            overrides: [{ namespaces: [direct], mode: 'direct' }],
          },
        },
        { name: 'remote', namespaces: [git], ...remote },
      ],
      config: [
        {
          backend: { database: databases.config, auth: { externalAccess } },
          integrations: this.host.integration,
          crossplanePortal: {
            gitPollSeconds: 1,
            notifications: { settleSeconds: 1 },
            catalog: { offerings: [BUCKETS] },
          },
        },
      ],
    });
    return this.backend.portal;
  }

  /** A client with the identity that a template's `wait` step has. */
  asScaffolder({ url }: Portal) {
    return new Portal(url, this.scaffolderToken).as('service');
  }

  /** From the access log, since one that is sent before the catalog knows the team reaches no inbox. */
  notificationsSent(): number {
    const log = this.backend?.program.log() ?? '';
    return log.match(/"POST \/api\/notifications HTTP/g)?.length ?? 0;
  }

  async stop(): Promise<void> {
    await this.backend?.program.stop();
    this.host.stop();
  }

  address(name: BucketName) {
    const isDirect = NAMES.direct.some(direct => direct === name);
    const namespace = this.namespaces[isDirect ? 'direct' : 'git'];
    return { cluster: 'local', offering: BUCKETS, namespace, name };
  }

  bucket(name: BucketName) {
    const { namespace } = this.address(name);
    return { ...BUCKET, metadata: { name, namespace } };
  }

  /** The request that made a Bucket. */
  request(name: BucketName) {
    return {
      ...this.address(name),
      spec: { region: 'eu-nl', tags: { 'cost-center': 'billing' } },
      components: ['component:default/checkout'],
      system: 'system:default/shop',
      requestId: `first-${name}`,
      ...(name === 'invoices' && { expiresAt: '2020-01-31' }),
    };
  }

  manifestInGit(name: BucketName, branch = 'main') {
    const path = `local/${this.namespaces.git}/bucket-${name}.yaml`;
    return parse(this.host.filesOn(branch)[path]);
  }

  /** Does the work of Argo CD or Flux for one Bucket. */
  async sync(name: BucketName): Promise<void> {
    const { cluster, scratch } = this.options;
    scratch.track(await cluster.apply(this.manifestInGit(name)));
  }
}

/** The titles of the notifications that the owning team has. */
export async function inbox(portal: Portal): Promise<string[]> {
  const reply = await portal.fetch(
    'team-a-dev',
    '/api/notifications/notifications?limit=100',
  );
  const { notifications } = await reply.json();
  return notifications.map(
    ({ payload }: { payload: { title: string } }) => payload.title,
  );
}
