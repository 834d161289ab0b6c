import type {
  Cause,
  ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ClusterAsCaller } from '../access/impersonation';
import { diagnose, faultIn } from '../model/cause/diagnose';
import { named } from '../model/cause/Finding';
import { needsEvents } from '../model/cause/rules/invalidChild';
import { onsetOf } from '../model/health/health';
import type { LiveResource } from '../model/resource';
import { branchesOf, type Tree } from '../model/tree';
import type { HealthHistory } from '../store/HealthHistory';
import { readEvents } from './events';
import { visibleBlockers, visibleTree } from './visibleTree';

/** The health counts every object, so the cause must not call all well when the one at fault is out of sight. */
function hiddenFault(
  { summary, tree: whole }: Pick<LiveResource, 'summary' | 'tree'>,
  tree: Tree,
): Cause | undefined {
  if (!['failing', 'degraded'].includes(summary.health) || faultIn(tree))
    return undefined;
  return {
    code: 'hidden-error',
    actor: 'platform',
    object: whole.ref,
    message: `A part of ${named(whole.ref)} that you may not read reports an error; the platform team must look into it.`,
  };
}

async function causeOf(
  cluster: Pick<ClusterAsCaller, 'callerApi' | 'objects' | 'usages'>,
  resource: LiveResource,
  tree: Tree,
): Promise<Cause | undefined> {
  const faulty = faultIn(tree)?.object;
  const { events } =
    faulty && needsEvents(faulty.verdict.message)
      ? await readEvents(cluster, resource, [faulty])
      : { events: [] };
  const { blockers } = tree.object.deletion
    ? await visibleBlockers(cluster, tree)
    : { blockers: [] };
  const evidence = { now: Date.now(), blockers, events, spec: resource.spec };
  return (
    hiddenFault(resource, tree) ??
    diagnose(tree, evidence, resource.scrub)?.cause
  );
}

/** A resource's cause and progress, from what the caller may see of its tree and its events. */
export async function explain(
  cluster: Pick<ClusterAsCaller, 'callerApi' | 'objects' | 'usages'>,
  history: Pick<HealthHistory, 'sinceOf'>,
  resource: LiveResource,
): Promise<Pick<ResourceDetail, 'cause' | 'progress'>> {
  const { summary } = resource;
  const [tree, recorded] = await Promise.all([
    visibleTree(cluster, resource.tree),
    // The database is only bookkeeping, so the page does not fail with it.
    history.sinceOf([summary]).catch(() => undefined),
  ]);
  const { deletion, role } = tree.object;
  // A claim's XR is the resource itself rather than a part of it.
  const parts = branchesOf(tree)
    .slice(role === 'claim' ? 2 : 1)
    .filter(
      ({ object, gap }) => object || (!deletion && gap?.reason !== 'foreign'),
    );
  return {
    cause: await causeOf(cluster, resource, tree),
    progress: {
      ready: parts.filter(({ object }) => object?.verdict.state === 'ready')
        .length,
      total: parts.length,
      since:
        deletion?.since ??
        recorded?.get(summary.uid) ??
        onsetOf(tree, summary.health),
    },
  };
}
