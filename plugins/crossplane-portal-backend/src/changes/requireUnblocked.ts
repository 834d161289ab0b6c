import { ConflictError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ClusterAsCaller } from '../access/impersonation';
import { blockerOf, describeBlocker } from '../model/blockers';
import { coded } from '../model/errors';
import type { LiveResource } from '../model/resource';
import { isProtected } from '../queries/protection';
import { visibleUsages } from '../queries/visibleTree';

/**
 * Refuses before Crossplane's webhook can. That notes each denied attempt on
 * the object, and may carry it out by itself once the Usage has gone.
 */
export async function requireUnblocked(
  {
    portalApi,
    callerApi,
    usages,
  }: Pick<ClusterAsCaller, 'portalApi' | 'callerApi' | 'usages'>,
  { tree, address, scrub }: Pick<LiveResource, 'tree' | 'address' | 'scrub'>,
): Promise<void> {
  const { name } = address;
  if (await isProtected(portalApi, tree.ref))
    throw coded(ConflictError, refusal('delete-protected', { name }));

  for (const usage of usages.of(tree.ref)) {
    // The index may not have heard yet that it has gone.
    if (
      !(await portalApi.get(usage.type, usage.namespace, usage.name, {
        metadataOnly: true,
      }))
    )
      continue;
    const [blocker] = (await visibleUsages(callerApi, [usage])).flatMap(
      blockerOf,
    );
    throw coded(
      ConflictError,
      blocker
        ? refusal('delete-blocked', {
            name,
            blocker: scrub(describeBlocker(blocker)),
          })
        : refusal('delete-blocked-by-hidden-usage', { name }),
    );
  }
}
