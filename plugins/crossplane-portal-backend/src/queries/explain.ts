import type {
  Cause,
  CauseCode,
  ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ClusterAsCaller } from '../access/impersonation';
import { holdingUsages } from '../model/blockers';
import { diagnose } from '../model/cause/diagnose';
import { named } from '../model/cause/Finding';
import { needsEvents } from '../model/cause/rules/invalidChild';
import { faultIn, onsetOf } from '../model/health/health';
import { isUnfinished } from '../model/health/memory';
import type { LiveResource } from '../model/resource';
import { branchesOf, objectsOf, type Tree } from '../model/tree';
import type { HealthHistory } from '../store/HealthHistory';
import { readEvents } from './events';
import { visibleBlockers, visibleTree } from './visibleTree';

/** The judgement counts every object, so the cause must not differ from it when the one at fault is out of sight. */
function hiddenFault(
  { trouble, tree: whole }: Pick<LiveResource, 'trouble' | 'tree'>,
  visible: Cause | undefined,
  tree: Tree,
): Cause | undefined {
  const hasUnfinishedPart = (of: Tree) =>
    objectsOf(of).some(object => isUnfinished(object) && !object.refs);
  const outOfSight =
    !whole.object.deletion &&
    (faultIn(whole)
      ? !faultIn(tree)
      : hasUnfinishedPart(whole) && !hasUnfinishedPart(tree));
  if (!trouble || (!outOfSight && visible?.actor === trouble.actor))
    return undefined;
  const what = whole.object.deletion
    ? `Something that you may not read holds up the deletion of ${named(whole.ref)}`
    : `A part of ${named(whole.ref)} that you may not read ${faultIn(whole) ? 'reports an error' : 'is not ready'}`;
  return {
    code: 'hidden-error' satisfies CauseCode,
    actor: trouble.actor,
    object: whole.ref,
    message: `${what}; the ${trouble.actor === 'requester' ? 'requester' : 'platform team'} must look into it.`,
    params: { kind: whole.ref.kind, name: whole.ref.name },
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
  const { blockers } = await visibleBlockers(cluster, tree, holdingUsages);
  const { judgement, spec, scrub } = resource;
  const evidence = { ...judgement.evidence, blockers, events, spec };
  const cause = diagnose(tree, evidence, scrub)?.cause;
  return (
    (cluster.callerApi.impersonating && hiddenFault(resource, cause, tree)) ||
    cause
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
    .filter(({ object, gap }) =>
      object ? !object.gone : !deletion && gap?.reason !== 'foreign',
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
