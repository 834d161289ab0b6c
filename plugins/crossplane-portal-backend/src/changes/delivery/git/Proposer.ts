import { ConflictError } from '@backstage/errors';
import type {
  ObjectName,
  PageLinks,
  PullRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { GitHost } from '../../../git/hosts/GitHost';
import type { GitHosts } from '../../../git/hosts/GitHosts';
import { fileLocationOf, type FileLocation } from '../../../model/pathPattern';
import type { Placement } from '../../../model/placement';
import type { ResourceLocation } from '../../../model/resource';
import type { GitTarget } from '../../../model/route';
import type { Listing } from '../../../queries/listing/Listing';
import {
  pullRequestOf,
  type PullRequestRecord,
  type PullRequestStore,
} from '../../../store/PullRequestStore';
import type { Proposed } from '../../Outcome';
import { describePullRequest, type DescribedChange } from './description';
import { redactManifest } from './digest';
import { examineProposal, submitProposal, type Proposal } from './submit';

export interface GitServices {
  hosts: GitHosts;
  store: PullRequestStore;
  listing: Pick<Listing, 'refresh'>;
  links: PageLinks;
}

/** Proposes one change of one resource: it knows where the manifest belongs, how to describe the change, and whom to send it to. */
export class Proposer {
  readonly file: FileLocation;
  /** What the manifest is recognized by. */
  readonly manifestName: ObjectName;
  /** What every record of a pull request has. */
  readonly request: Pick<
    PullRequestRecord,
    'address' | 'action' | 'requester' | 'repository' | 'base'
  >;
  readonly #placement: Placement;

  constructor(
    private readonly services: GitServices,
    { repository, branch, path }: GitTarget,
    { address, placement }: ResourceLocation,
    action: PullRequest['action'],
    requester: string,
  ) {
    const { apiVersion, kind } = placement.type;
    this.file = fileLocationOf(path, address, kind);
    this.manifestName = {
      apiVersion,
      kind,
      namespace: placement.namespace,
      name: address.name,
    };
    this.request = { address, action, requester, repository, base: branch };
    this.#placement = placement;
  }

  /** The latest pull request for the resource, whatever it asked for. */
  lastRecord(): Promise<PullRequestRecord | undefined> {
    return this.services.store.get(this.request.address);
  }

  /** The title, the commit message and the description, with passwords redacted. */
  describe({
    before,
    after,
    ...rest
  }: Pick<DescribedChange, 'path' | 'before' | 'after' | 'check'>) {
    const { action, address, requester } = this.request;
    return describePullRequest({
      ...rest,
      action,
      address,
      kind: this.manifestName.kind,
      requester,
      before: before && redactManifest(before, this.#placement),
      after: after && redactManifest(after, this.#placement),
      pageUrl: this.services.links.resource(address),
    });
  }

  notInGit(): Error {
    const { address, base, repository } = this.request;
    return new ConflictError(
      `${address.name} is changed through Git, but the portal finds it neither in ${this.file.path} nor beside that, on the branch ${base} of ${repository}. Change it where its manifest is kept.`,
    );
  }

  /** Throws what `submit` would, and writes nothing. */
  async check(proposal: Proposal): Promise<void> {
    await examineProposal(this.#host(), this.services.store, proposal);
  }

  /** This replica lists the pull request by the time that it returns. */
  async submit(proposal: Proposal, warnings: string[] = []): Promise<Proposed> {
    const record = await submitProposal(
      this.#host(),
      this.services.store,
      proposal,
    );
    await this.services.listing.refresh();
    return proposedIn(record, warnings);
  }

  #host(): GitHost {
    const { repository } = this.request;
    const host = this.services.hosts.get(repository);
    if (!host) throw new Error(`${repository} is not in the config`);
    return host;
  }
}

export function proposedIn(
  record: PullRequestRecord,
  warnings: string[] = [],
): Proposed {
  return {
    type: 'proposed',
    address: record.address,
    pullRequest: pullRequestOf(record),
    warnings,
  };
}
