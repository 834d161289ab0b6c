import {
  COMPOSITION,
  Fields,
  hasCode,
  KubeObject,
  KubeRef,
  KubeType,
  Manifest,
  NAMESPACE,
  readManifests,
  repoPath,
  untilEstablished,
  waitFor,
  XRD,
} from 'sandbox';
import { Cluster, unique } from './Cluster';

export interface OfferOptions {
  kind?: string;
  scope?: 'Namespaced' | 'Cluster' | 'LegacyCluster';
  /** Makes it a legacy XRD with a claim of this kind. */
  claim?: string;
  /** The schema of `spec`. */
  spec?: Fields;
  annotations?: Record<string, string>;
  /** Laid over the XRD's spec. */
  xrd?: Fields;
  /** False leaves out the Composition. */
  composition?: boolean;
  /** False leaves the portal without access to the kind, and a list gives it only those verbs. */
  grant?: boolean | string[];
}

export interface Offer {
  /** The XRD's name, which is the offering's and its Composition's. */
  name: string;
  group: string;
  type: KubeType;
  claimType?: KubeType;
}

const names = (kind: string) => ({ kind, plural: `${kind.toLowerCase()}s` });

/** A Composition that composes nothing, so its resources turn ready at once on either engine. */
export function emptyComposition(
  name: string,
  compositeTypeRef: KubeType,
  labels?: Record<string, string>,
): Manifest {
  const input = {
    apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
    kind: 'GoTemplate',
    source: 'Inline',
    inline: { template: '{{- /* nothing */ -}}' },
  };
  return {
    ...COMPOSITION,
    metadata: { name, labels },
    spec: {
      compositeTypeRef,
      mode: 'Pipeline',
      pipeline: [
        {
          step: 'compose',
          functionRef: { name: 'function-go-templating' },
          input,
        },
      ],
    },
  };
}

/** Makes objects for a test, and deletes them afterwards. */
export class Scratch {
  private readonly made: KubeRef[] = [];

  constructor(private readonly cluster: Cluster) {}

  /** Deletes afterwards an object that was made in another way, say through the portal. */
  track<T extends KubeRef>(ref: T): T {
    this.made.push(ref);
    return ref;
  }

  async create(object: Manifest): Promise<KubeObject> {
    await this.cluster.untilServed(object);
    return this.track(await this.cluster.create(object));
  }

  /** A resource of examples/crossplane, under a new name. */
  example(
    folder: 'dbinstance' | 'bucket' | 'application' | 'apikey',
    spec: Fields = {},
    namespace = 'team-a',
  ): Promise<KubeObject> {
    const [example] = readManifests(
      repoPath('examples/crossplane', folder, 'example.yaml'),
    );
    const name = unique(folder);
    const secret = folder === 'apikey' && {
      writeConnectionSecretToRef: { name },
    };
    return this.create({
      ...example,
      metadata: { name, namespace },
      spec: { ...(example.spec as Fields), ...secret, ...spec },
    });
  }

  /** A new namespace, in which the portal may use Secrets. */
  async namespace(owner?: string): Promise<string> {
    const name = unique('test');
    await this.create({
      ...NAMESPACE,
      metadata: {
        name,
        annotations: owner ? { 'backstage.io/owner': owner } : {},
      },
    });
    const [binding] = readManifests(
      repoPath('examples/rbac/team-secrets.yaml'),
    );
    await this.cluster.create({
      ...binding,
      metadata: { ...binding.metadata, namespace: name },
    });
    return name;
  }

  /** Lets the portal use every kind of these API groups. */
  async grant(apiGroups: string[], verbs?: string[]): Promise<void> {
    this.track(await this.cluster.grant(apiGroups, verbs));
  }

  /** A new offering in an API group of its own, established and open to the portal. */
  async offer(options: OfferOptions = {}): Promise<Offer> {
    const {
      kind = 'Widget',
      claim,
      scope = claim ? 'LegacyCluster' : 'Namespaced',
      spec = { type: 'object' },
    } = options;
    const group = `${unique('test')}.example.org`;
    const name = `${names(kind).plural}.${group}`;
    const type = { apiVersion: `${group}/v1alpha1`, kind };

    const { grant = true } = options;
    if (grant) await this.grant([group], grant === true ? undefined : grant);
    if (options.composition ?? true)
      await this.create(emptyComposition(name, type));
    await this.create({
      ...XRD,
      ...(scope === 'LegacyCluster' && {
        apiVersion: 'apiextensions.crossplane.io/v1',
      }),
      metadata: { name, annotations: options.annotations },
      spec: {
        scope,
        group,
        names: names(kind),
        claimNames: claim && names(claim),
        versions: [
          {
            name: 'v1alpha1',
            served: true,
            referenceable: true,
            schema: {
              openAPIV3Schema: { type: 'object', properties: { spec } },
            },
          },
        ],
        ...options.xrd,
      },
    });
    await untilEstablished(this.cluster, name);
    return {
      name,
      group,
      type,
      claimType: claim ? { ...type, kind: claim } : undefined,
    };
  }

  /** Asks for every deletion, newest first, without waiting for teardowns to end. */
  async clean(): Promise<void> {
    for (const ref of this.made.splice(0).reverse()) {
      // A deleted Usage may still be denying it: Crossplane looks at one that waits for its user every 30 s.
      await waitFor(
        `${ref.kind} ${ref.metadata.name} to be deleted`,
        () => this.remove(ref),
        { timeoutMs: 120_000 },
      );
    }
  }

  private async remove(ref: KubeRef): Promise<boolean> {
    try {
      const object = await this.cluster.get(ref);
      if (object.metadata.annotations?.['crossplane.io/paused'])
        await this.cluster.resume(ref);
      await this.cluster.delete(ref);
      if (ref.kind === XRD.kind) await this.removeResourcesOf(object);
    } catch (error) {
      if (!hasCode(error, 404)) throw error;
    }
    return true;
  }

  /** A deleted XRD waits for its namespaced resources, such as those that a test made through the portal. */
  private async removeResourcesOf({ spec, status }: KubeObject): Promise<void> {
    const type = status?.controllers?.compositeResourceType;
    if (spec.scope !== 'Namespaced' || !type?.kind) return;
    for (const resource of await this.cluster.list(type))
      await this.remove({ ...resource, ...type });
  }
}
