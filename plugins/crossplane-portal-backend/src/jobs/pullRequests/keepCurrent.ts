/*
 * Keeps an open pull request such that merging it does what was asked. When the
 * base branch moves, the same change is drafted again, and replaces the branch's
 * commit if the two differ. Only a commit of the portal's own is ever replaced.
 */
import { randomSuffix } from '../../changes/delivery/git/branchNames';
import { patchDigestOf } from '../../changes/delivery/git/patchDigest';
import type { Checkout } from '../../git/files/Checkout';
import type {
  FileChange,
  GitHost,
  HostedPullRequest,
} from '../../git/hosts/GitHost';
import { isRefusal, unlessMissing } from '../../git/hosts/Transport';
import type { PortalIndex } from '../../index/PortalIndex';
import type {
  Findings,
  PullRequestRecord,
  StoredDraft,
} from '../../store/pullRequestRecord';
import type { PullRequestStore } from '../../store/PullRequestStore';
import type { ResourceLocks } from '../../store/ResourceLocks';
import { ownCommitAt, type OwnCommit } from './ownCommit';
import { draftOf, redraft } from './redraft';
import { isRetryDue, oneMoreRetry } from './retries';

export interface Upkeep {
  host: GitHost;
  store: PullRequestStore;
  locks: Pick<ResourceLocks, 'exclusively'>;
  index: Pick<PortalIndex, 'findCluster'>;
  /** The base branch, as it was when this turn began. */
  base: Checkout;
}

/** `outrun`: the base branch has moved again, so the rest of this turn would be in vain. */
type Result = 'left' | 'pushed' | 'outrun';

const IN_GIT = {
  create: 'Git has got a resource of this name by other means.',
  update: 'Git has got this change by other means.',
  delete: 'Git no longer has this resource.',
};

const NO_FINDINGS = {
  problem: undefined,
  pushedByOthers: undefined,
  pushRefusedAt: undefined,
};
const NO_STANDING = {
  conflict: undefined,
  conflictSince: undefined,
  failedChecks: undefined,
};

/** The host makes the commit, on a branch of its own, so that it is attributed and signed like the first one. */
async function replaceCommit(
  { host, store, base }: Upkeep,
  record: PullRequestRecord,
  {
    branch,
    draft,
    old,
    changes,
  }: {
    branch: string;
    draft: StoredDraft;
    old: OwnCommit;
    changes: FileChange[];
  },
): Promise<string> {
  const { message } = old;
  const name = `${branch}-${randomSuffix()}`;
  try {
    const id = await host.push({
      name,
      parent: base.commit,
      message,
      author: draft.author,
      changes,
    });
    // Recorded first, so that it is known as ours even if the reply to the move is lost.
    const commits = [
      old,
      { id, parent: base.commit, message, patch: patchDigestOf(changes) },
    ];
    await store.putDraft(record, { ...draft, commits });
    await host.moveBranch(branch, { from: old.id, to: id });
    return id;
  } finally {
    await host.deleteBranch(name).catch(() => {});
  }
}

async function compare(
  upkeep: Upkeep,
  record: PullRequestRecord,
  branch: string,
): Promise<Result> {
  const { host, store, base } = upkeep;
  const { number, action } = record;
  const draft = await draftOf(upkeep, record);
  const tip = draft && (await unlessMissing(host.head(branch)));
  if (!draft || !tip) return 'left';
  const hasMoved = async () => (await host.head(record.base)) !== base.commit;
  if (await hasMoved()) return 'outrun';
  async function note(findings: Findings, head = tip): Promise<Result> {
    await store.amend(record, {
      ...NO_FINDINGS,
      ...findings,
      compared: `${base.commit} ${head}`,
    });
    return head === tip ? 'left' : 'pushed';
  }

  const old = await ownCommitAt(host, { number, tip }, draft);
  if (old === 'foreign') return note({ pushedByOthers: true });
  const drafted = await redraft(base, draft.edit, draft.others);
  if (drafted.type === 'refused') return note({ problem: drafted.reason });
  if (drafted.type === 'in-git') return note({ problem: IN_GIT[action] });
  const { changes } = drafted;
  if (old === 'unknown') return note({});
  const isRetry = isRetryDue(record, base.commit);
  if (!isRetry && old.patch === patchDigestOf(changes)) return note({});

  const retries = isRetry ? oneMoreRetry(record, base.commit) : record.retries;
  try {
    return await note(
      { ...NO_STANDING, retries },
      await replaceCommit(upkeep, record, { branch, draft, old, changes }),
    );
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (await hasMoved()) return 'outrun';
    // Whoever was quicker is found out in the next turn.
    if ((await unlessMissing(host.head(branch))) !== tip) return 'left';
    return note({ problem: error.message, pushRefusedAt: Date.now(), retries });
  }
}

export async function keepCurrent(
  upkeep: Upkeep,
  request: PullRequestRecord,
  { branch, head }: HostedPullRequest,
): Promise<Result> {
  const { store, locks, base } = upkeep;
  const isCurrent = (record: PullRequestRecord) =>
    record.compared === `${base.commit} ${head}` &&
    !isRetryDue(record, base.commit);
  if (request.shared && !request.keepsBranch) return 'left';
  if (!branch || isCurrent(request)) return 'left';
  // The lock keeps out another replica's turn, and a withdrawal.
  return locks.exclusively(request.address, async () => {
    const record = await store.get(request.address);
    return record?.url === request.url &&
      record.state === 'open' &&
      !isCurrent(record)
      ? compare(upkeep, record, branch)
      : 'left';
  });
}
