import {
  resourceKey,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { targetOf } from '../access/targets';
import type { PortalIndex } from '../index/PortalIndex';
import type { SecretWatches } from '../index/SecretWatches';
import { isValidSecretRef, MAX_SECRETS } from '../model/secretCandidates';
import type { Listing } from './listing/Listing';
import { readResource } from './readResource';

/**
 * Says when a resource's tree or Secrets change. Access is checked
 * at each change, since the resource may appear later or change hands.
 */
export function followDetail(
  {
    index,
    listing,
    secretWatches,
  }: { index: PortalIndex; listing: Listing; secretWatches: SecretWatches },
  access: Access,
  address: ResourceAddress,
  announce: (part: 'tree' | 'connection') => void,
): () => void {
  const cluster = index.findCluster(address.cluster);
  if (!cluster) return () => {};
  const key = resourceKey(address);
  const watches = new Map<string, () => void>();
  let stopped = false;

  // With impersonation the cluster decides too, so it is asked first, by reading the resource.
  let confirmed = !cluster.config.impersonation;
  let asking = false;
  async function confirm(): Promise<void> {
    asking = true;
    confirmed = await readResource(index, access, 'read', address).then(
      () => true,
      () => false,
    );
    asking = false;
    if (confirmed && !stopped) refresh(true);
  }

  function refresh(changed: boolean): void {
    const resource = cluster?.resources.get(key);
    const allowed =
      resource !== undefined && access.can('read', targetOf(resource));
    if (allowed && !confirmed && !asking) void confirm();
    const tree = allowed && confirmed ? cluster?.trees.at(address) : undefined;
    const candidates =
      (tree &&
        cluster?.trees
          .secretsOf(tree)
          .filter(isValidSecretRef)
          .slice(0, MAX_SECRETS)) ??
      [];
    const wanted = new Map(
      candidates.map(candidate => [
        `${candidate.namespace}/${candidate.name}/${candidate.controllerUid}`,
        candidate,
      ]),
    );

    let moved = false;
    for (const [id, stop] of watches) {
      if (wanted.has(id)) continue;
      stop();
      moved = watches.delete(id);
    }
    for (const [id, candidate] of wanted) {
      if (watches.has(id) || !cluster) continue;
      watches.set(
        id,
        secretWatches.watch(cluster, candidate, () => announce('connection')),
      );
      moved = true;
    }
    if (tree && changed) announce('tree');
    if (tree && changed && moved) announce('connection');
  }

  const onDetail = (changedKey: string) => changedKey === key && refresh(true);
  listing.events.on('detail', onDetail);
  refresh(false);
  return () => {
    stopped = true;
    listing.events.off('detail', onDetail);
    for (const stop of watches.values()) stop();
  };
}
