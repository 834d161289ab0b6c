/*
 * Drafts a stored request again, on whatever Git has now.
 */
import { toError } from '@backstage/errors';
import { draftEdits } from '../../changes/delivery/git/draftEdit';
import { subjectOf } from '../../changes/delivery/git/Proposer';
import type { Checkout } from '../../git/files/Checkout';
import type { FileChange } from '../../git/hosts/GitHost';
import type { PortalIndex } from '../../index/PortalIndex';
import type { ManifestEdit } from '../../model/ManifestEdit';
import { placementOf } from '../../model/placement';
import { deliveryOf } from '../../model/route';
import type {
  PullRequestRecord,
  StoredDraft,
} from '../../store/pullRequestRecord';
import type { PullRequestStore } from '../../store/PullRequestStore';

const REFUSALS = ['ConflictError', 'RefusedError', 'InputError'];

export type Redraft =
  | { type: 'changes'; changes: FileChange[] }
  | { type: 'in-git' }
  | { type: 'refused'; reason: string };

export async function redraft(
  checkout: Checkout,
  edit: ManifestEdit,
  others: ManifestEdit[] = [],
): Promise<Redraft> {
  try {
    const { changes, drafted } = await draftEdits(checkout, [edit, ...others]);
    return drafted.length ? { type: 'changes', changes } : { type: 'in-git' };
  } catch (thrown) {
    const { name, message } = toError(thrown);
    if (REFUSALS.includes(name)) return { type: 'refused', reason: message };
    throw thrown;
  }
}

/** The first release stored no draft. A create's or a delete's follows from its record, and an edit's is lost. */
export async function draftOf(
  {
    store,
    index,
  }: { store: PullRequestStore; index: Pick<PortalIndex, 'findCluster'> },
  record: PullRequestRecord,
): Promise<StoredDraft | undefined> {
  const stored = await store.draftOf(record);
  if (stored) return stored;
  const { address, action, manifest, repository, base } = record;
  const cluster = index.findCluster(address.cluster);
  const xrd = cluster?.definitions.xrd(address.offering);
  const placement = xrd && placementOf(xrd, address.namespace);
  const target = cluster && deliveryOf(cluster.config.delivery, address).target;
  if (!placement || target?.repository !== repository || target.branch !== base)
    return undefined;
  const subject = subjectOf(target, { address, placement });
  if (action === 'delete') return { edit: { ...subject, action }, commits: [] };
  return action === 'create' && manifest
    ? { edit: { ...subject, action, manifest }, commits: [] }
    : undefined;
}
