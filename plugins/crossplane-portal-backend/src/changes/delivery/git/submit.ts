/*
 * Opens pull requests so that sending a request twice, or on two replicas,
 * gives one. A resource has at most one open at a time.
 */
import { ConflictError, toError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { Checkout } from '../../../git/files/Checkout';
import type {
  FileChange,
  GitHost,
  HostedPullRequest,
} from '../../../git/hosts/GitHost';
import { GitHostError, unlessMissing } from '../../../git/hosts/Transport';
import type { CommitConventions } from '../../../model/commitConventions';
import { coded, UnconfirmedError } from '../../../model/errors';
import type { ManifestEdit } from '../../../model/ManifestEdit';
import type {
  PullRequestRecord,
  StoredDraft,
} from '../../../store/pullRequestRecord';
import type { PullRequestStore } from '../../../store/PullRequestStore';
import { isForRequest, isForResource, newBranchName } from './branchNames';
import type { DraftedFiles } from './draftEdit';
import { patchDigestOf } from './patchDigest';

/** What a requester should know of a draft. */
export type Remarks = Pick<DraftedFiles, 'warnings' | 'amended'>;

export interface Draft {
  changes: FileChange[];
  remarks: Remarks;
  title: string;
  message: string;
  body: string;
}

export interface Proposal {
  request: Omit<PullRequestRecord, 'url' | 'state' | 'number' | 'createdAt'>;
  /** What `draft` drafts, in a form that can be stored. */
  edit: ManifestEdit;
  /** Works out the change to the files, or returns undefined if Git has it already. */
  draft(checkout: Checkout): Promise<Draft | undefined>;
  /** What to say if Git has it already, and not through this request. */
  redundant: Error;
  /** What to say if another request is open. */
  contested?(url: string): Error;
}

/** Where a proposal goes. */
export interface Destination extends CommitConventions {
  host: GitHost;
  store: PullRequestStore;
}

/** The open pull request for the resource, whatever it asks for. */
async function findOpen(
  { host, store, branchPrefix }: Destination,
  request: Proposal['request'],
) {
  const listed = await host.listOpen(request.base);
  const found = listed.find(({ branch }) =>
    isForResource(branch, request, branchPrefix),
  );
  if (found) return found;
  // Its prefix may be an earlier one, and a list in pages skips an entry if another is closed meanwhile.
  const last = await store.get(request.address);
  if (
    last?.state !== 'open' ||
    last.repository !== request.repository ||
    last.base !== request.base
  )
    return undefined;
  const hosted = await host.get(last.number);
  return hosted.state === 'open' && hosted.branch ? hosted : undefined;
}

async function checkoutOf(
  host: GitHost,
  { repository, base }: Proposal['request'],
) {
  const commit = await unlessMissing(host.head(base));
  if (commit) return new Checkout(host, commit);
  throw coded(
    GitHostError,
    refusal('no-such-branch', { branch: base, repository }),
  );
}

async function open(
  { host, branchPrefix, signOff: author }: Destination,
  { request }: Proposal,
  { changes, message, title, body }: Draft,
  parent: string,
): Promise<{ hosted: HostedPullRequest; commits: StoredDraft['commits'] }> {
  const { base } = request;
  const branch = newBranchName(request, branchPrefix);
  const commits = [];
  try {
    const id = await host.push({
      name: branch,
      parent,
      message,
      author,
      changes,
    });
    commits.push({ id, parent, message, patch: patchDigestOf(changes) });
    return { hosted: await host.open({ branch, base, title, body }), commits };
  } catch (error) {
    // A host can do the work and still fail to say so. If it cannot be asked, the next try finds out.
    const listed = await host.listOpen(base).catch(() =>
      Promise.reject(
        !commits.length
          ? error
          : coded(
              UnconfirmedError,
              refusal('pull-request-unconfirmed', {
                name: request.address.name,
                reason: toError(error).message,
              }),
            ),
      ),
    );
    const hosted = listed.find(one => one.branch === branch);
    if (hosted) return { hosted, commits };
    await host.deleteBranch(branch).catch(() => {});
    throw error;
  }
}

/** Finds what a proposal comes to: a pull request that already exists, or the draft of a new one. */
export async function examineProposal(
  destination: Destination,
  proposal: Proposal,
): Promise<
  | { type: 'existing'; hosted: HostedPullRequest }
  | { type: 'new'; draft: Draft; parent: string }
> {
  const { request } = proposal;
  const { host, store } = destination;
  // Listed before the files are read, so that a merge in between shows in one or the other.
  const current = await unlessMissing(findOpen(destination, request));
  if (current && isForRequest(current.branch, request))
    return { type: 'existing', hosted: current };
  if (current) {
    // The branch of a wave is named for none of its requests.
    const { url, fingerprint } = (await store.get(request.address)) ?? {};
    if (url === current.url && fingerprint === request.fingerprint)
      return { type: 'existing', hosted: current };
    throw (
      proposal.contested?.(current.url) ??
      coded(
        ConflictError,
        refusal('pull-request-waiting', {
          name: request.address.name,
          url: current.url,
        }),
      )
    );
  }

  const checkout = await checkoutOf(host, request);
  const draft = await proposal.draft(checkout);
  if (draft) return { type: 'new', draft, parent: checkout.commit };
  const last = await store.get(request.address);
  const earlier =
    last?.fingerprint === request.fingerprint &&
    last.repository === request.repository &&
    (await host.get(last.number));
  if (earlier && earlier.state === 'merged')
    return { type: 'existing', hosted: earlier };
  throw proposal.redundant;
}

/** Opens one pull request for a proposal, however often it is sent. The pipeline's lock keeps two sendings apart. */
export async function submitProposal(
  destination: Destination,
  proposal: Proposal,
): Promise<{ record: PullRequestRecord; remarks: Remarks }> {
  const { store, signOff: author } = destination;
  const { request, edit } = proposal;
  const outcome = await examineProposal(destination, proposal);
  const { hosted, commits } =
    outcome.type === 'existing'
      ? { hosted: outcome.hosted, commits: [] }
      : await open(destination, proposal, outcome.draft, outcome.parent);
  const { number, url, state } = hosted;
  const remarks =
    outcome.type === 'new' ? outcome.draft.remarks : { warnings: [] };
  const last = await store.get(request.address);
  if (last?.url === url) {
    await store.advance(last, state);
    return { record: { ...last, state }, remarks };
  }
  const createdAt = new Date().toISOString();
  const record = { ...request, number, url, state, createdAt };
  await store.put(record, { edit, author, commits });
  return { record, remarks };
}
