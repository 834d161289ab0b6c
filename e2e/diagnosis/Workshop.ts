import { COMPOSITION, CRD, KubeType } from 'sandbox';
import {
  Cluster,
  expect,
  Offer,
  Portal,
  Scratch,
  test as base,
  unique,
} from '../harness';

export { expect };

const TEMPLATING = 'gotemplating.fn.crossplane.io';

/** Kinds that no controller runs, so that a test can write their status. */
export const kinds = {
  managed: { apiVersion: 'cloud.m.diagnosis.example.org/v1', kind: 'AwsRds' },
  object: { apiVersion: 'kubernetes.m.crossplane.io/v1alpha1', kind: 'Object' },
  ack: { apiVersion: 'diagnosis.services.k8s.aws/v1', kind: 'DBCluster' },
  azure: { apiVersion: 'diagnosis.azure.com/v1', kind: 'FlexibleServer' },
  google: {
    apiVersion: 'diagnosis.cnrm.cloud.google.com/v1',
    kind: 'SQLInstance',
  },
  operator: {
    apiVersion: 'operator.diagnosis.example.org/v1',
    kind: 'Cluster',
  },
};
/** The portal is not allowed to read this one. */
export const FORBIDDEN = {
  apiVersion: 'test-forbidden.example.org/v1',
  kind: 'Vault',
};
export const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' };

const groupOf = ({ apiVersion }) => apiVersion.split('/')[0];

export function crdOf(type: KubeType) {
  const [group, version] = type.apiVersion.split('/');
  // No rule for plurals would guess the first.
  const plural =
    type === kinds.managed ? 'awsrdsinstances' : `${type.kind.toLowerCase()}s`;
  const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const spec =
    type === kinds.managed
      ? { ...open, properties: { size: { type: 'integer', maximum: 100 } } }
      : open;
  return {
    ...CRD,
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: {
        kind: type.kind,
        plural,
        categories: group.includes('.m.') ? ['managed'] : [],
      },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          subresources: { status: {} },
          schema: {
            openAPIV3Schema: {
              type: 'object',
              properties: { spec, status: open },
            },
          },
        },
      ],
    },
  };
}

/** An object for a Composition to make, under a name of its own. */
export function part(
  type: KubeType,
  body = {},
  { ready = true, annotations = {} } = {},
) {
  const name = unique(type.kind.toLowerCase());
  return {
    ...type,
    ...body,
    metadata: {
      name,
      namespace: 'team-a',
      annotations: {
        ...annotations,
        [`${TEMPLATING}/composition-resource-name`]: `the-${name}`,
        [`${TEMPLATING}/ready`]: ready ? 'True' : 'False',
      },
    },
  };
}

export function condition(type, status, reason, message?, more = {}) {
  return {
    type,
    status,
    reason,
    message,
    lastTransitionTime: new Date().toISOString(),
    ...more,
  };
}
export const AVAILABLE = condition('Ready', 'True', 'Available');
export const SYNCED = condition('Synced', 'True', 'ReconcileSuccess');
export const unsynced = message =>
  condition('Synced', 'False', 'ReconcileError', message);

export const eventually = read =>
  expect.poll(read, { timeout: 120_000, intervals: [100, 250, 500] });

export function addressOf(
  offering: string,
  { metadata: { name, namespace = '_' } },
) {
  return { cluster: 'local', offering, namespace, name };
}

/** Builds resources in team-a out of any objects, with Compositions that both engines can run. */
export class Workshop {
  readonly team;

  constructor(
    readonly offer: Offer,
    private readonly cluster: Cluster,
    private readonly scratch: Scratch,
    portal: Portal,
  ) {
    this.team = portal.as('team-a-dev');
  }

  pipeline(parts, functionName = 'function-go-templating') {
    // Indented, since "{{" and "}}" belong to Go.
    const template =
      typeof parts === 'string'
        ? parts
        : parts
            .map(object => `---\n${JSON.stringify(object, null, 1)}\n`)
            .join('');
    const input = {
      apiVersion: `${TEMPLATING}/v1beta1`,
      kind: 'GoTemplate',
      source: 'Inline',
      inline: { template },
    };
    return [{ step: 'compose', functionRef: { name: functionName }, input }];
  }

  /** Returns the spec of an XR that uses the new Composition. */
  async composition(parts, functionName?) {
    const name = unique('diagnosis');
    await this.scratch.create({
      ...COMPOSITION,
      metadata: { name },
      spec: {
        compositeTypeRef: this.offer.type,
        mode: 'Pipeline',
        pipeline: this.pipeline(parts, functionName),
      },
    });
    // An XR that comes before the revision waits for Crossplane's next retry.
    await eventually(async () => {
      const revisions = await this.cluster.list(
        { ...COMPOSITION, kind: 'CompositionRevision' },
        { labelSelector: `crossplane.io/composition-name=${name}` },
      );
      return revisions.length;
    }).toBe(1);
    return { crossplane: { compositionRef: { name } } };
  }

  async request(spec) {
    const xr = await this.scratch.create({
      ...this.offer.type,
      metadata: { name: unique('stack'), namespace: 'team-a' },
      spec,
    });
    return {
      xr,
      name: xr.metadata.name,
      params: addressOf(this.offer.name, xr),
    };
  }

  async build(parts, spec = {}) {
    return this.request({ ...spec, ...(await this.composition(parts)) });
  }

  /** Writes a part's status as its controller would. */
  async report(object, status) {
    await this.cluster.until(object, 'there', () => true);
    await this.cluster.patchStatus(
      object,
      Array.isArray(status) ? { conditions: status } : status,
    );
  }

  /** Returns the resource once it exists and matches. */
  async until(params, expected, client = this.team) {
    let detail;
    await eventually(
      async () =>
        (detail = await client.getResource({ params }).catch(error => {
          if (error.status !== 404) throw error;
          return { error };
        })),
    ).toMatchObject(expected);
    return detail;
  }

  /** Returns the nodes by name, once they match. */
  async untilNodes(params, expected, client = this.team) {
    let nodes;
    await eventually(async () => {
      const { items } = await client.getTree({ params });
      return (nodes = Object.fromEntries(items.map(node => [node.name, node])));
    }).toMatchObject(expected);
    return nodes;
  }
}

export const test = base.extend<{ workshop: Workshop }, { stacks: Offer }>({
  stacks: [
    async ({ cluster, sharedScratch }, use) => {
      // These stay: Crossplane stalls for minutes when a kind that it has just composed goes away.
      for (const type of [...Object.values(kinds), FORBIDDEN]) {
        await cluster.apply(crdOf(type));
        await cluster.untilServed(type);
      }
      await sharedScratch.grant(Object.values(kinds).map(groupOf), [
        'get',
        'list',
        'watch',
      ]);
      const properties = {
        size: { type: 'integer' },
        adminPassword: { type: 'string' },
      };
      await use(
        await sharedScratch.offer({
          kind: 'Stack',
          spec: { type: 'object', properties },
        }),
      );
    },
    { scope: 'worker', timeout: 180_000 },
  ],
  workshop: ({ stacks, cluster, scratch, portal }, use) =>
    use(new Workshop(stacks, cluster, scratch, portal)),
});
