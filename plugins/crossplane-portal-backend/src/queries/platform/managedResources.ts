import { InputError, NotFoundError } from '@backstage/errors';
import {
  refusal,
  type EndpointPart,
  type ManagedResources,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { Cluster } from '../../index/Cluster';
import type { PortalIndex } from '../../index/PortalIndex';
import { pathOf } from '../../kube/paths';
import { coded } from '../../model/errors';
import type { ApiType } from '../../model/kinds';
import {
  arrayAt,
  kubeObject,
  stringAt,
  type KubeObject,
} from '../../model/kubeObject';
import { externalNameOf } from '../../model/managedResource';
import { scrubberOf } from '../../model/redaction';
import { PlatformReader } from './PlatformReader';
import { definitionName, servedKinds } from './servedKinds';

const PAGE = 100;

function describe(
  cluster: Pick<Cluster, 'objects' | 'trees'>,
  object: KubeObject,
  type: ApiType,
): ManagedResources['items'][number] {
  const {
    apiVersion,
    kind,
    namespace,
    name,
    verdict,
    createdAt,
    controllerUid,
  } = cluster.objects.project(object, type);
  const controller = object.metadata.ownerReferences?.find(
    owner => owner.controller,
  );
  const composite = cluster.objects.compositeByUid(controllerUid);
  const externalName = externalNameOf(object);
  return {
    apiVersion,
    kind,
    namespace,
    name,
    state: verdict.state,
    // Only the XR's own page can remove its passwords from what a child says.
    message: controller ? undefined : verdict.message,
    externalName: externalName && scrubberOf([])(externalName),
    createdAt,
    owner: controller && {
      kind: controller.kind,
      name: controller.name,
      resource: composite && cluster.trees.addressOf(composite),
    },
  };
}

export async function listManagedResources(
  index: PortalIndex,
  access: Access,
  params: EndpointPart<'listManagedResources', 'params'>,
  query: EndpointPart<'listManagedResources', 'query'>,
): Promise<ManagedResources> {
  const reader = new PlatformReader(index, access, params.cluster);
  const type = (await servedKinds(reader.api)).find(
    served =>
      definitionName(served) === params.definition &&
      served.categories?.includes('managed'),
  );
  if (!type)
    throw coded(
      NotFoundError,
      refusal('no-such-managed-kind', {
        cluster: params.cluster,
        kind: params.definition,
      }),
    );

  // A cursor is the index of a namespace, and the API server's own cursor within it.
  const namespaces = reader.namespacesOf(type);
  const start = /^(\d+):(.*)$/.exec(query.cursor ?? '0:');
  if (!start)
    throw coded(
      InputError,
      refusal('invalid-query', {
        problems: 'cursor: Not a cursor from this API',
      }),
    );
  let [at, next] = [Number(start[1]), start[2] || undefined];

  const items = [];
  while (at < namespaces.length && items.length < PAGE) {
    const { body } = await reader.api.send({
      path: pathOf(type, namespaces[at]),
      query: { limit: String(PAGE), continue: next },
    });
    const page = arrayAt(body, 'items')
      .map(kubeObject)
      .filter(object => reader.maySee(object))
      .map(object => describe(reader.cluster, object, type));
    items.push(...page.filter(({ owner }) => !query.standalone || !owner));
    next = stringAt(body, 'metadata', 'continue');
    if (!next) at++;
  }
  return {
    items,
    nextCursor: at < namespaces.length ? `${at}:${next ?? ''}` : undefined,
  };
}
