import {
  resourceKey,
  sameValue,
  type PullRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { outdateOthers } from '../../changes/history/outdateOthers';
import type { GitHosts } from '../../git/hosts/GitHosts';
import type { PortalIndex } from '../../index/PortalIndex';
import {
  movedTo,
  proposalOf,
  type ChangeRecord,
} from '../../model/history/records';
import type { ActivityStore } from '../../store/activity/ActivityStore';
import {
  pullRequestOf,
  type PullRequestRecord,
} from '../../store/pullRequestRecord';
import type { PullRequestStore } from '../../store/PullRequestStore';
import { carriedOver } from './carriedOver';

/** The record as its pull request leaves it, or undefined if that is as it is. */
function following(
  record: ChangeRecord,
  pullRequest: PullRequest,
): ChangeRecord | undefined {
  if (record.state === 'applied' || sameValue(record.pullRequest, pullRequest))
    return undefined;
  if (pullRequest.state !== 'closed')
    return record.state === 'proposed'
      ? { ...record, pullRequest }
      : movedTo(record, 'proposed', { pullRequest, unseen: true });
  const isWithdrawn = record.decisions.at(-1)?.decision === 'withdrawn';
  return movedTo(record, isWithdrawn ? 'withdrawn' : 'rejected', {
    pullRequest,
    note: pullRequest.reverted
      ? 'Its pull request was merged, and reverted before the cluster got it.'
      : 'Its pull request was closed.',
  });
}

/** Keeps each change that went by Git in step with what is recorded of its pull request. */
export class ProposalFollower {
  /** By `proposalOf`: each pull request as this replica last passed it on. */
  #passedOn = new Map<string, PullRequest>();
  readonly #askedAt = new Map<string, number>();

  constructor(
    private readonly options: {
      index: PortalIndex;
      activity: ActivityStore;
      pullRequests: PullRequestStore;
      hosts: GitHosts;
      pollSeconds: number;
    },
  ) {}

  async tick(now: number): Promise<void> {
    const { activity, pullRequests } = this.options;
    // Read first, so that a pull request which is opened meanwhile is not taken for one that has ended.
    const proposed = await activity.proposals();
    const pending = await pullRequests.pending();
    const passedOn = new Map<string, PullRequest>();
    for (const request of pending) {
      const shown = pullRequestOf(request);
      const key = proposalOf(request.url, request.address);
      if (
        sameValue(this.#passedOn.get(key), shown) ||
        (await this.#passOn(request))
      )
        passedOn.set(key, shown);
    }
    this.#passedOn = passedOn;
    const keys = new Set(pending.map(one => proposalOf(one.url, one.address)));
    for (const key of proposed)
      if (!keys.has(key)) await this.#settle(key, now);
    for (const key of this.#askedAt.keys())
      if (!proposed.includes(key)) this.#askedAt.delete(key);
  }

  /** False if it has to wait. */
  async #passOn(request: PullRequestRecord): Promise<boolean> {
    const { index, activity } = this.options;
    // Read first, since the change that opens it has no pull request until it has ended.
    const open = await activity.openAt(request.address);
    const record = await activity.changeProposedIn(
      proposalOf(request.url, request.address),
    );
    if (record) {
      const shown = pullRequestOf(request);
      await activity.amend(record.id, now => following(now, shown));
      return true;
    }
    const cluster = index.findCluster(request.address.cluster);
    const carried =
      cluster &&
      // A wave's pull request is opened before its changes are recorded.
      !request.shared &&
      !open.some(({ state }) => state === 'applying') &&
      carriedOver(cluster, request);
    if (carried) await activity.add(carried);
    return false;
  }

  /** For one that is no longer pending: applied, replaced by a later one, or given up on. */
  async #settle(proposal: string, now: number): Promise<void> {
    const { index, activity, pullRequests } = this.options;
    const record = await activity.changeProposedIn(proposal);
    if (!record?.pullRequest) return;
    const { url } = record.pullRequest;
    const latest = await pullRequests.get(record);
    const state =
      latest?.url === url
        ? pullRequestOf(latest).state
        : await this.#lastState(record, now);
    const pullRequest = { url, action: record.pullRequest.action, state };
    const live = index
      .findCluster(record.cluster)
      ?.resources.get(resourceKey(record));
    const uid = record.uid ?? live?.summary.uid;

    const ended = await activity.amend(record.id, current => {
      if (current.state !== 'proposed') return undefined;
      if (state !== 'merged' || (latest && latest.state !== 'applied'))
        return following(current, pullRequest);
      // The cluster cannot have a later commit without this one.
      return latest
        ? movedTo(current, 'applied', { pullRequest, uid })
        : movedTo(current, 'failed', {
            pullRequest,
            note: 'Its pull request was merged, and the portal has not seen the cluster get it.',
          });
    });
    if (ended) await outdateOthers(activity, ended);
  }

  /** A later pull request can take the place of one before a poll has seen how that ended. */
  async #lastState(
    record: ChangeRecord,
    now: number,
  ): Promise<PullRequest['state']> {
    const { hosts, pollSeconds } = this.options;
    const { pullRequest, hosted } = record;
    const { url = '', state = 'open' } = pullRequest ?? {};
    const key = proposalOf(url, record);
    const host = hosted && hosts.get(hosted.repository);
    const askedAt = this.#askedAt.get(key) ?? 0;
    if (state !== 'open' || !host || now < askedAt + pollSeconds * 1000)
      return state;
    this.#askedAt.set(key, now);
    // The follower of pull requests reports a host that is out of reach.
    return host.get(hosted.number).then(
      found => found.state,
      () => state,
    );
  }
}
