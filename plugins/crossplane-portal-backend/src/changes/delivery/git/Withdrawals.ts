/*
 * Ends a pull request from the portal. That changes no resource, so it does not
 * go through the pipeline, but it takes its turn with the changes that do.
 */
import {
  ConflictError,
  NotAllowedError,
  NotFoundError,
} from '@backstage/errors';
import {
  refusal,
  type PullRequest,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../../access/Access';
import { targetIn } from '../../../access/targets';
import type { GitHost, HostedPullRequest } from '../../../git/hosts/GitHost';
import { GitHostError } from '../../../git/hosts/Transport';
import type { PortalIndex } from '../../../index/PortalIndex';
import { coded, UnconfirmedError } from '../../../model/errors';
import { proposalOf, withdrawnBy } from '../../../model/history/records';
import type { ActivityStore } from '../../../store/activity/ActivityStore';
import {
  pullRequestOf,
  type PullRequestRecord,
} from '../../../store/pullRequestRecord';
import type { ResourceLocks } from '../../../store/ResourceLocks';
import { code } from './description';
import type { GitServices } from './Proposer';

type Services = Omit<GitServices, 'links'> & {
  index: Pick<PortalIndex, 'cluster'>;
  activity: Pick<ActivityStore, 'changeProposedIn' | 'amend'>;
  locks: Pick<ResourceLocks, 'exclusively'>;
};

/** A host can fail and still have closed it, or refuse because it has just been merged. So it is asked afterwards. */
async function close(
  host: GitHost,
  { number, url }: PullRequestRecord,
): Promise<HostedPullRequest> {
  const failure = await host.close(number).catch((error: Error) => error);
  const hosted = await host.get(number).catch((error: Error) => {
    throw coded(
      UnconfirmedError,
      refusal('close-unconfirmed', { url, reason: error.message }),
    );
  });
  if (hosted.state === 'open')
    throw (
      failure ?? coded(GitHostError, refusal('pull-request-left-open', { url }))
    );
  return hosted;
}

export class Withdrawals {
  constructor(private readonly services: Services) {}

  /** Closes the open one. One that is closed already is left so. */
  withdraw(
    access: Access,
    address: ResourceAddress,
    which: { url?: string; comment?: string },
  ) {
    const { store, activity } = this.services;
    return this.#withRequest(access, address, which, async (record, host) => {
      if (record.shared && !access.can('rollout', address))
        throw coded(
          NotAllowedError,
          refusal('pull-request-of-rollout', { url: record.url }),
        );
      const before = await host.get(record.number);
      const hosted =
        before.state === 'open' ? await close(host, record) : before;
      if (record.state !== 'applied') await store.advance(record, hosted.state);
      if (hosted.state === 'merged')
        throw coded(
          ConflictError,
          refusal('pull-request-merged', { url: record.url }),
        );
      const closed = { ...record, state: hosted.state };
      if (before.state !== 'open') return closed;
      const change = await activity.changeProposedIn(
        proposalOf(record.url, address),
      );
      if (change)
        await activity.amend(change.id, now => ({
          ...withdrawnBy(now, access.caller.ref, which),
          pullRequest: pullRequestOf(closed),
        }));
      await this.#tidyUp(host, record, before, access.caller.ref);
      return closed;
    });
  }

  /** Takes one that has ended off the pages and lists. It is back if it is reopened. */
  dismiss(access: Access, address: ResourceAddress, which: { url?: string }) {
    return this.#withRequest(access, address, which, async record => {
      if (record.state === 'open')
        throw coded(
          ConflictError,
          refusal('pull-request-open', { url: record.url }),
        );
      await this.services.store.amend(record, { dismissed: true });
      return record;
    });
  }

  /** The request is withdrawn whether or not these succeed. A branch with someone else's commit stays. */
  async #tidyUp(
    host: GitHost,
    record: PullRequestRecord,
    { branch, head }: HostedPullRequest,
    caller: string,
  ) {
    const draft = await this.services.store.draftOf(record);
    const own = draft?.commits.find(({ id }) => id === head);
    await Promise.allSettled([
      host.comment(
        record.number,
        `Withdrawn by ${code(caller)} in Crossplane Portal.`,
      ),
      branch && own && host.moveBranch(branch, { from: own.id }),
    ]);
  }

  async #withRequest(
    access: Access,
    address: ResourceAddress,
    { url }: { url?: string },
    work: (
      record: PullRequestRecord,
      host: GitHost,
    ) => Promise<PullRequestRecord>,
  ): Promise<{ pullRequest: PullRequest }> {
    const { index, hosts, store, listing, locks } = this.services;
    const target = targetIn(
      index.cluster(address.cluster),
      address.offering,
      address.namespace,
    );
    access.require('read', target);
    async function find() {
      const record = await store.get(address);
      access.require(record?.action ?? 'update', target);
      const host = record && hosts.get(record.repository);
      if (!host)
        throw coded(
          NotFoundError,
          refusal('no-pull-request', { name: address.name }),
        );
      if (url !== undefined && url !== record.url)
        throw coded(
          ConflictError,
          refusal('pull-request-superseded', {
            name: address.name,
            url: record.url,
          }),
        );
      return [record, host] as const;
    }
    // A call that is refused anyway gets no turn.
    await find();
    try {
      const record = await locks.exclusively(address, async () =>
        work(...(await find())),
      );
      return { pullRequest: pullRequestOf(record) };
    } finally {
      await listing.refresh();
    }
  }
}
