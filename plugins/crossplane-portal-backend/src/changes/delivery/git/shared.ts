/*
 * One pull request for the changes of many resources. Each resource gets a record
 * of it, so its own change, which is sent next, finds it open and is recorded as
 * proposed there.
 */
import { Checkout } from '../../../git/files/Checkout';
import { DEFAULT_BRANCH_PREFIX } from '../../../model/commitConventions';
import type { GitTarget } from '../../../model/route';
import type { PullRequestRecord } from '../../../store/pullRequestRecord';
import { randomSuffix } from './branchNames';
import { digestOf } from './digest';
import { draftEdits } from './draftEdit';
import { patchDigestOf } from './patchDigest';
import type { GitServices } from './Proposer';
import type { Draft, Proposal } from './submit';

/** A change that has passed its dry run, and that can share a pull request with others of its target. */
export interface Joining extends Pick<Proposal, 'request' | 'edit'> {
  target: GitTarget;
}

export const targetKeyOf = ({ target }: Joining) =>
  JSON.stringify([target.repository, target.branch]);

/**
 * All are of one repository and branch. Gives the URL of the pull request that has each, where
 * one has. Sending the same again opens no second one.
 */
export async function openShared(
  { hosts, store, listing }: Omit<GitServices, 'links'>,
  all: Joining[],
  describe: (included: Joining[]) => Pick<Draft, 'title' | 'message' | 'body'>,
): Promise<Map<Joining, string>> {
  const urls = new Map<Joining, string>();
  const free = [];
  for (const one of all) {
    const last = await store.get(one.request.address);
    if (last?.state !== 'open') free.push(one);
    else if (last.fingerprint === one.request.fingerprint)
      urls.set(one, last.url);
  }
  if (!free.length) return urls;

  const { repository, branch: base, ...conventions } = free[0].target;
  const { branchPrefix = DEFAULT_BRANCH_PREFIX, signOff: author } = conventions;
  const host = hosts.get(repository);
  if (!host) throw new Error(`${repository} is not in the config`);
  const listed = await host.listOpen(base);
  const parent = await host.head(base);
  const { changes, drafted } = await draftEdits(
    new Checkout(host, parent),
    free.map(({ edit }) => edit),
  );
  const included = free.filter(({ edit }) => drafted.includes(edit));
  if (!included.length) return urls;

  const stem = `${branchPrefix}wave-${digestOf(included.map(({ request }) => request.fingerprint))}-`;
  const commits = [];
  let hosted = listed.find(({ branch }) => branch?.startsWith(stem));
  if (!hosted) {
    const { title, message, body } = describe(included);
    const name = stem + randomSuffix();
    const id = await host.push({ name, parent, message, author, changes });
    commits.push({ id, parent, message, patch: patchDigestOf(changes) });
    hosted = await host
      .open({ branch: name, base, title, body })
      .catch(async error => {
        // A host can do the work and still fail to say so.
        const found = await host.listOpen(base);
        const opened = found.find(({ branch }) => branch === name);
        if (opened) return opened;
        await host.deleteBranch(name).catch(() => {});
        throw error;
      });
  }

  const { number, url, state } = hosted;
  const createdAt = new Date().toISOString();
  const recordOf = ({ request }: Joining): PullRequestRecord => ({
    ...request,
    number,
    url,
    state,
    createdAt,
    shared: true,
  });
  const [first, ...rest] = included;
  const others = rest.map(({ edit }) => edit);
  await store.putAll([
    {
      record: { ...recordOf(first), keepsBranch: true },
      draft: { edit: first.edit, others, author, commits },
    },
    ...rest.map(one => ({
      record: recordOf(one),
      draft: { edit: one.edit, commits: [] },
    })),
  ]);
  await listing.refresh();
  for (const one of included) urls.set(one, url);
  return urls;
}
