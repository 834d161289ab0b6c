import { NotFoundError } from '@backstage/errors';
import {
  namespacedName,
  refusal,
  type ResourceImpact,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { apiFor } from '../../access/impersonation';
import { targetIn } from '../../access/targets';
import { ServedKinds } from '../../kube/ServedKinds';
import { coded } from '../../model/errors';
import { findImpact, type ImpactSources } from '../../queries/fleet/impacts';
import { visibleParts } from '../preview/visibleParts';

/** One resource's own preview. It has values, so it is for those who may read the resource, and is cut down like any preview. */
export async function getResourceImpact(
  sources: ImpactSources,
  access: Access,
  params: { cluster: string; id: string; namespace: string; name: string },
): Promise<ResourceImpact> {
  const { id, offering } = await findImpact(sources, access, params);
  const cluster = sources.index.cluster(params.cluster);
  access.require('read', targetIn(cluster, offering, params.namespace));
  const found = await sources.impacts.previewOf(id, params);
  if (!found)
    throw coded(
      NotFoundError,
      refusal('no-such-impact-preview', { name: namespacedName(params) }),
    );
  const { resource, preview } = found;
  const { parts, withheld } = await visibleParts(
    apiFor(cluster, access.caller),
    new ServedKinds(cluster.portalApi).lookup(),
    preview.parts.map(part => ({
      part,
      ref: { namespace: resource.namespace, ...part, name: part.name ?? '' },
      children: [],
    })),
  );
  if (!withheld) return { ...resource, preview };
  const reason = [preview.reason, 'You may not read some of the parts.'];
  return {
    ...resource,
    preview: {
      ...preview,
      state: 'partial',
      reason: reason.join(' ').trim(),
      parts: parts.map((part, i) => ({
        ...part,
        parent: preview.parts[i].parent,
      })),
    },
  };
}
