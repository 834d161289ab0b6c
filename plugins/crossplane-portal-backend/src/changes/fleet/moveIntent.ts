/*
 * One move of a rollout, as an intent. It is a change of revision that gives way
 * to whatever has happened to the resource since the rollout began.
 */
import { ConflictError } from '@backstage/errors';
import { resourceAddress } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import {
  CHANGED,
  GONE,
  objectionToHold,
  objectionToMove,
  objectionToPreview,
  PROTECTED,
  wasMovedSince,
  type Objection,
  type Position,
} from '../../model/fleet/eligibility';
import {
  targetOf,
  type Move,
  type RolloutRecord,
} from '../../model/fleet/rolloutRecord';
import { stringAt } from '../../model/kubeObject';
import { machineryOf } from '../../model/machinery';
import type { LiveResource } from '../../model/resource';
import { composedIn, objectNameOf, objectsOf } from '../../model/tree';
import { requireDefinitions } from '../../queries/fleet/members';
import { isProtected } from '../../queries/protection';
import { existingResource } from '../authorize';
import type { Intent } from '../Intent';
import { planRevision } from '../intents/revision';
import { updateOf } from '../Plan';

export class Objected extends ConflictError {
  constructor(readonly objection: Objection) {
    super(objection.note);
  }
}

function object(objection: Objection | undefined): void {
  if (objection) throw new Objected(objection);
}

/** A claim's own pin counts before Crossplane has copied it to its XR. */
function positionOf({
  summary,
  placement,
  spec,
  tree,
}: LiveResource): Position {
  const machinery = machineryOf(placement.shape, spec);
  const own = stringAt(machinery, 'compositionRevisionRef', 'name');
  const isOwnPin = machinery.compositionUpdatePolicy === 'Manual';
  const composed = composedIn(tree)?.object.composition;
  return {
    summary,
    isClaim: placement.shape === 'claim',
    revision: (isOwnPin ? own : undefined) ?? composed?.revision,
    pinned: isOwnPin || !!composed?.pinned,
  };
}

/** The revision to pin, or undefined where an earlier attempt has done that. */
function revisionFor(record: RolloutRecord, move: Move, position: Position) {
  const { plan } = record;
  const { revision, pinned } = position;
  const to = targetOf(record, move);
  if (plan.kind === 'hold' || !to) {
    if (move.sent && pinned) return undefined;
    object(objectionToHold(position));
    return revision;
  }
  if (revision === to && (move.back || (move.sent && pinned))) return undefined;
  // Its wave's pull request has it, so it is too late to object.
  if (move.pullRequestUrl) return to;
  if (move.back) {
    if (wasMovedSince(position, { from: to, to: plan.revision.name }))
      object(CHANGED);
    return to;
  }
  if (revision !== move.from && revision !== to) object(CHANGED);
  object(objectionToMove(position, to));
  return to;
}

async function hasProtection(
  { portalApi }: Pick<Cluster, 'portalApi'>,
  { tree }: LiveResource,
): Promise<boolean> {
  for (const part of objectsOf(tree)) {
    const isResource = part.role === 'claim' || part.role === 'composite';
    if (isResource && (await isProtected(portalApi, objectNameOf(part))))
      return true;
  }
  return false;
}

/** It throws an `Objected` where the resource is not to move. */
export function moveIntent(record: RolloutRecord, move: Move): Intent {
  const address = resourceAddress.parse(move.resource);
  return {
    action: 'revision',
    authorize: existingResource(address, undefined, 'update'),
    plan(resource, planning) {
      const { summary } = resource;
      if (summary.uid !== move.resource.uid || summary.health === 'deleting')
        object(GONE);
      requireDefinitions(planning.cluster);
      const revision = revisionFor(record, move, positionOf(resource));
      if (!revision) return updateOf(resource, []);
      if (!planning.cluster.definitions.revisionInfoOf(revision))
        object({
          type: 'fail',
          note: `The cluster no longer has the revision ${revision}.`,
        });
      return planRevision(revision, resource, planning);
    },
    async review(preview, { resource, edits }, cluster) {
      if (record.plan.kind === 'hold' || move.pullRequestUrl || !edits.length)
        return;
      // The pipeline refuses what is known to delete a protected resource's parts. This is for what may.
      const blind = preview.state !== 'complete' && !preview.fatal;
      const objection = objectionToPreview(preview, record.accepted, move);
      if (
        objection?.type !== 'fail' &&
        blind &&
        (await hasProtection(cluster, resource))
      )
        object(PROTECTED);
      object(objection);
    },
  };
}
