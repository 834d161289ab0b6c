import {
  Condition,
  CRD,
  Fields,
  KubeObject,
  KubeRef,
  KubeType,
  Manifest,
  readManifests,
  refTo,
  repoPath,
} from 'sandbox';

export interface Size {
  xrds: number;
  xrs: number;
  /** Composed objects for each XR, each of another kind. */
  children: number;
  /** Seeds the resources straight into etcd, for a size that the API server would take too long over. */
  inEtcd?: boolean;
}

export const XR_GROUP = 'bench.example.org';
export const MANAGED_GROUP = 'cloud.example.org';
const XRS_PER_NAMESPACE = 100;

export const range = (length: number) => Array.from({ length }, (_, n) => n);

const pluralOf = ({ kind }: KubeType) => `${kind.toLowerCase()}s`;

export const offeringOf = (type: KubeType) => `${pluralOf(type)}.${XR_GROUP}`;

export const xrTypes = ({ xrds }: Size): KubeType[] =>
  range(xrds).map(n => ({ apiVersion: `${XR_GROUP}/v1`, kind: `Service${n}` }));

export const managedTypes = ({ children }: Size): KubeType[] =>
  range(children).map(n => ({
    apiVersion: `${MANAGED_GROUP}/v1`,
    kind: `Part${n}`,
  }));

export const namespacesOf = ({ xrs }: Size) =>
  range(Math.ceil(xrs / XRS_PER_NAMESPACE)).map(n => `project-${n}`);

/** Every namespace gets XRs of every kind. Numbers beyond the size name XRs that are not seeded. */
export function xrRef(size: Size, n: number): KubeRef {
  return refTo(
    xrTypes(size)[n % size.xrds],
    `workload-${n}`,
    namespacesOf(size)[Math.floor((n % size.xrs) / XRS_PER_NAMESPACE)],
  );
}

export function childRefs(size: Size, { metadata }: KubeRef): KubeRef[] {
  return managedTypes(size).map((type, n) =>
    refTo(type, `${metadata.name}-part-${n}`, metadata.namespace),
  );
}

export function conditions(ready: boolean): Condition[] {
  const lastTransitionTime = new Date().toISOString().replace(/\.\d+/, '');
  const shared = { lastTransitionTime, observedGeneration: 1 };
  return [
    { type: 'Synced', status: 'True', reason: 'ReconcileSuccess', ...shared },
    ready
      ? { type: 'Ready', status: 'True', reason: 'Available', ...shared }
      : {
          type: 'Ready',
          status: 'False',
          reason: 'Creating',
          message: 'Unready resources: part-0',
          ...shared,
        },
  ];
}

/** Has the example bucket's schema, unless given another for its spec. */
export function xrd(type: KubeType, schema?: Fields): Manifest {
  const [{ apiVersion, kind, spec }] = readManifests(
    repoPath('examples/crossplane/bucket/xrd.yaml'),
  ) as KubeObject<{ versions: object[] }>[];
  const openAPIV3Schema = { type: 'object', properties: { spec: schema } };
  return {
    apiVersion,
    kind,
    metadata: { name: offeringOf(type) },
    spec: {
      scope: 'Namespaced',
      group: XR_GROUP,
      names: { kind: type.kind, plural: pluralOf(type) },
      versions: [
        {
          ...spec.versions[0],
          name: 'v1',
          ...(schema && { schema: { openAPIV3Schema } }),
        },
      ],
    },
  };
}

/** It has no status subresource, so that one write makes a whole object. */
export function managedCrd(type: KubeType): Manifest {
  const plural = pluralOf(type);
  const openAPIV3Schema = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  };
  return {
    ...CRD,
    metadata: { name: `${plural}.${MANAGED_GROUP}` },
    spec: {
      group: MANAGED_GROUP,
      scope: 'Namespaced',
      names: { kind: type.kind, plural, categories: ['crossplane', 'managed'] },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema },
        },
      ],
    },
  };
}

export function xr(size: Size, ref: KubeRef): Manifest {
  return {
    ...ref,
    metadata: {
      ...ref.metadata,
      labels: { 'crossplane.io/composite': ref.metadata.name },
    },
    spec: {
      region: 'eu-de',
      tags: { 'cost-center': 'billing' },
      crossplane: {
        compositionRef: { name: offeringOf(ref) },
        resourceRefs: childRefs(size, ref).map(({ metadata, ...type }) => ({
          ...type,
          name: metadata.name,
        })),
      },
    },
  };
}

export function child(ref: KubeRef, parent: KubeObject): Manifest {
  const { apiVersion, kind } = parent;
  const { name, uid } = parent.metadata;
  const forProvider = { region: 'eu-de', size: 20, tags: { owner: name } };
  return {
    ...ref,
    metadata: {
      ...ref.metadata,
      labels: { 'crossplane.io/composite': name },
      annotations: {
        'crossplane.io/composition-resource-name': ref.kind.toLowerCase(),
        'crossplane.io/external-name': `${ref.metadata.name}-${uid}`,
      },
      ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
    },
    spec: {
      forProvider,
      managementPolicies: ['*'],
      providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' },
    },
    status: {
      atProvider: { ...forProvider, id: `${uid}/${ref.metadata.name}` },
      conditions: conditions(true),
    },
  };
}
