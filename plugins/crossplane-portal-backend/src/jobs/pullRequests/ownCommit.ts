/*
 * Whether the latest commit of a branch is the portal's, and so may be replaced.
 */
import { patchDigestOf } from '../../changes/delivery/git/patchDigest';
import { Checkout } from '../../git/files/Checkout';
import type { FileChange, GitHost } from '../../git/hosts/GitHost';
import { formatOf, idOf } from '../../git/hosts/protocol/pack';
import type { StoredDraft } from '../../store/pullRequestRecord';
import { redraft } from './redraft';

export type OwnCommit = StoredDraft['commits'][number];

async function changesOnly(
  host: GitHost,
  { id, parent }: { id: string; parent: string },
  changes: FileChange[],
) {
  const expected = new Map(
    (await host.tree(parent)).map(({ path, sha }) => [path, sha]),
  );
  for (const { path, text } of changes) {
    if (text === undefined) expected.delete(path);
    else
      expected.set(
        path,
        idOf({ type: 'blob', data: Buffer.from(text) }, formatOf(id)),
      );
  }
  const files = await host.tree(id);
  return (
    files.length === expected.size &&
    files.every(({ path, sha }) => expected.get(path) === sha)
  );
}

/**
 * Where no commit was recorded, one counts as the portal's if it is the only one of the
 * pull request and holds, byte for byte, what the portal would have committed.
 */
export async function ownCommitAt(
  host: GitHost,
  { number, tip }: { number: number; tip: string },
  { edit, others, commits }: StoredDraft,
): Promise<OwnCommit | 'foreign' | 'unknown'> {
  if (commits.length) return commits.find(({ id }) => id === tip) ?? 'foreign';
  const sole = await host.soleCommitOf(number);
  if (sole?.id !== tip) return 'foreign';
  const drafted = await redraft(new Checkout(host, sole.parent), edit, others);
  return drafted.type === 'changes' &&
    (await changesOnly(host, sole, drafted.changes))
    ? { ...sole, patch: patchDigestOf(drafted.changes) }
    : 'unknown';
}
