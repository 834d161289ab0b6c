import { NotFoundError } from '@backstage/errors';
import {
  refusal,
  type JsonObject,
  type ResourceAddress,
  type TreeNode,
  type TreeObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import type { PortalIndex } from '../index/PortalIndex';
import { driftOf } from '../model/drift';
import { coded } from '../model/errors';
import { SECRETS } from '../model/kinds';
import { objectAt, type KubeObject } from '../model/kubeObject';
import { externalNameOf, managementPoliciesOf } from '../model/managedResource';
import { redactObject } from '../model/redaction';
import { shownManifest } from '../model/resource';
import { objectsOf } from '../model/tree';
import { nodesOf } from '../model/treeNodes';
import { readPart, schemasOf } from './readPart';
import { readResource } from './readResource';
import { typeOf, visibleTree } from './visibleTree';

export async function getTree(
  index: PortalIndex,
  access: Access,
  address: ResourceAddress,
): Promise<TreeNode[]> {
  const { cluster, resource } = await readResource(
    index,
    access,
    'read',
    address,
  );
  return nodesOf(
    await visibleTree(cluster, resource.tree),
    object => cluster.trees.addressOf(object),
    resource.scrub,
  );
}

/** Tools copy a Secret's data into its annotations, so only Crossplane's are shown. */
function secretShell({ json, metadata }: KubeObject): JsonObject {
  const annotations = Object.entries(metadata.annotations ?? {}).filter(
    ([key]) => key.startsWith('crossplane.io/'),
  );
  return {
    apiVersion: SECRETS.apiVersion,
    kind: SECRETS.kind,
    metadata: {
      ...objectAt(json, 'metadata'),
      annotations: Object.fromEntries(annotations),
    },
  };
}

export async function getTreeObject(
  index: PortalIndex,
  access: Access,
  address: ResourceAddress,
  partUid: string,
): Promise<TreeObject> {
  const { cluster, resource } = await readResource(
    index,
    access,
    'read',
    address,
  );
  if (partUid === resource.summary.uid)
    return { manifest: shownManifest(resource) };
  const node = objectsOf(await visibleTree(cluster, resource.tree)).find(
    ({ uid }) => uid === partUid,
  );
  const part = node && (await readPart(cluster, resource, node));
  if (!node || !part)
    throw coded(
      NotFoundError,
      refusal('no-such-part', { name: address.name, uid: partUid }),
    );

  const { object, scrub } = part;
  const json =
    typeOf(cluster.objects, node) === SECRETS
      ? secretShell(object)
      : object.json;
  const manifest = redactObject(
    { json },
    scrub,
    schemasOf(cluster.objects, node),
  );
  if (node.role !== 'managed' && !objectAt(json, 'spec').forProvider)
    return { manifest };
  const externalName = externalNameOf(object);
  return {
    manifest,
    managed: {
      externalName: externalName && scrub(externalName),
      managementPolicies: managementPoliciesOf(object),
      fields: driftOf(
        objectAt(manifest, 'spec', 'forProvider'),
        objectAt(manifest, 'status', 'atProvider'),
      ),
    },
  };
}
