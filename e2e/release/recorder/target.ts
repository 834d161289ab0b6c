import { execFileSync } from 'node:child_process';
import { repoPath } from 'sandbox';
import { Snapshot } from '../snapshots';

const git = (...args: string[]) =>
  execFileSync('git', args, { cwd: repoPath(), encoding: 'utf8' }).trim();

/** The snapshot to write, which is named after the commit that is checked out. */
export function snapshotOfHead(): Snapshot {
  if (git('status', '--porcelain', 'plugins', 'package.json'))
    throw new Error('Commit first: a snapshot is of one commit.');
  return new Snapshot(git('rev-parse', '--short=7', 'HEAD'));
}
