import {
  AGGREGATE_LABEL,
  CLUSTER_ROLE,
  deriveCompositeCrd,
  Fields,
  installTeamsAndRbac,
  Kube,
  KubeRef,
  NAMESPACE,
  OWN_CRDS,
} from 'sandbox';
import { emptyComposition } from '../../harness';
import {
  child,
  childRefs,
  conditions,
  MANAGED_GROUP,
  managedCrd,
  managedTypes,
  namespacesOf,
  offeringOf,
  range,
  Size,
  xr,
  XR_GROUP,
  xrd,
  xrRef,
  xrTypes,
} from './objects';

/** Works through the items, a few at a time. */
export async function inParallel<T>(
  items: T[],
  work: (item: T) => Promise<unknown>,
): Promise<void> {
  const queue = items.values();
  await Promise.all(
    range(8).map(async () => {
      for (const item of queue) await work(item);
    }),
  );
}

/** Writes what Crossplane would leave of one ready resource. */
export async function createResource(kube: Kube, size: Size, ref: KubeRef) {
  const parent = await kube.create(xr(size, ref));
  for (const part of childRefs(size, ref))
    await kube.create(child(part, parent));
  await kube.patchStatus(ref, { conditions: conditions(true) });
}

export async function deleteResource(kube: Kube, size: Size, ref: KubeRef) {
  for (const part of [...childRefs(size, ref), ref]) await kube.delete(part);
}

/** Fills an empty control plane. No controller runs, so nothing changes unless the benchmark writes it. */
export async function seed(
  kube: Kube,
  size: Size,
  schema?: Fields,
): Promise<void> {
  await kube.applyAll([
    ...OWN_CRDS,
    ...managedTypes(size).map(managedCrd),
    {
      ...CLUSTER_ROLE,
      metadata: { name: 'bench', labels: { [AGGREGATE_LABEL]: 'true' } },
      rules: [
        {
          apiGroups: [XR_GROUP, MANAGED_GROUP],
          resources: ['*'],
          verbs: ['*'],
        },
      ],
    },
    ...namespacesOf(size).map(name => ({
      ...NAMESPACE,
      metadata: { name, annotations: { 'backstage.io/owner': 'team-a' } },
    })),
  ]);
  await installTeamsAndRbac(kube);
  for (const type of xrTypes(size)) {
    await kube.applyAll([emptyComposition(offeringOf(type), type)]);
    const definition = await kube.create<
      Parameters<typeof deriveCompositeCrd>[0]
    >(xrd(type, schema));
    await kube.create(deriveCompositeCrd(definition));
    await kube.patchStatus(definition, {
      controllers: { compositeResourceType: type },
      conditions: [{ type: 'Established', status: 'True', reason: 'Watching' }],
    });
  }
  for (const type of [...xrTypes(size), ...managedTypes(size)])
    await kube.untilServed(type);
  if (size.inEtcd) return;
  await inParallel(range(size.xrs), n =>
    createResource(kube, size, xrRef(size, n)),
  );
}
