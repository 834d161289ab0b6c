import { ConflictError } from '@backstage/errors';
import {
  refusal,
  type PageLinks,
  type PullRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Checkout } from '../../../git/files/Checkout';
import type { GitHosts } from '../../../git/hosts/GitHosts';
import { coded } from '../../../model/errors';
import type { EditSubject, ManifestEdit } from '../../../model/ManifestEdit';
import { fileLocationOf } from '../../../model/pathPattern';
import type { Placement } from '../../../model/placement';
import type { ResourceLocation } from '../../../model/resource';
import type { GitTarget } from '../../../model/route';
import type { Listing } from '../../../queries/listing/Listing';
import {
  pullRequestOf,
  type PullRequestRecord,
} from '../../../store/pullRequestRecord';
import type { PullRequestStore } from '../../../store/PullRequestStore';
import { asDelivered, type Proposed } from '../../Outcome';
import { describePullRequest, type DescribedChange } from './description';
import { redactManifest } from './digest';
import { draftEdit } from './draftEdit';
import {
  examineProposal,
  submitProposal,
  type Destination,
  type Draft,
  type Proposal,
  type Remarks,
} from './submit';

export interface GitServices {
  hosts: GitHosts;
  store: PullRequestStore;
  listing: Pick<Listing, 'refresh' | 'get'>;
  links: PageLinks;
}

export interface Requester {
  ref: string;
  /** A permission policy can allow a change to a resource and not reading it. */
  mayRead: boolean;
  reason?: string;
}

export function subjectOf(
  { repository, branch, path }: GitTarget,
  { address, placement }: Pick<ResourceLocation, 'address' | 'placement'>,
): EditSubject {
  const { apiVersion, kind } = placement.type;
  return {
    object: {
      apiVersion,
      kind,
      namespace: placement.namespace,
      name: address.name,
    },
    cluster: address.cluster,
    repository,
    branch,
    place: fileLocationOf(path, address, kind),
  };
}

/** Proposes one change of one resource: it knows where the manifest belongs, how to describe the change, and whom to send it to. */
export class Proposer {
  readonly subject: EditSubject;
  /** What every record of a pull request has. */
  readonly request: Pick<
    PullRequestRecord,
    'address' | 'action' | 'requester' | 'repository' | 'base'
  >;
  readonly #placement: Placement;

  constructor(
    private readonly services: GitServices,
    readonly target: GitTarget,
    location: ResourceLocation,
    action: PullRequest['action'],
    private readonly requester: Requester,
  ) {
    const { address, placement } = location;
    const { repository, branch: base } = target;
    this.subject = subjectOf(target, location);
    this.request = {
      address,
      action,
      requester: requester.ref,
      repository,
      base,
    };
    this.#placement = placement;
  }

  /** The latest pull request for the resource, whatever it asked for. */
  lastRecord(): Promise<PullRequestRecord | undefined> {
    return this.services.store.get(this.request.address);
  }

  /** The files, with the title, the commit message and the description, in which passwords are redacted. */
  async draft(
    checkout: Checkout,
    edit: ManifestEdit,
    { check, preview }: Pick<DescribedChange, 'check' | 'preview'> = {},
  ): Promise<Draft | undefined> {
    const drafted = await draftEdit(checkout, edit);
    if (drafted.type === 'in-git') return undefined;
    const { changes, warnings, amended, path, before, after } = drafted;
    const { action, address, requester } = this.request;
    const words = describePullRequest(
      {
        path,
        check,
        preview: preview && asDelivered(preview, drafted),
        action,
        address,
        kind: this.subject.object.kind,
        requester,
        reason: this.requester.reason,
        before: before && redactManifest(before, this.#placement),
        after: after && redactManifest(after, this.#placement),
        pageUrl: this.services.links.resource(address),
      },
      this.target,
    );
    return { changes, remarks: { warnings, amended }, ...words };
  }

  /** Throws what `submit` would, and writes nothing. */
  async check(proposal: Proposal): Promise<Remarks> {
    const outcome = await examineProposal(
      this.#destination(),
      this.#discreet(proposal),
    );
    return outcome.type === 'new' ? outcome.draft.remarks : { warnings: [] };
  }

  /** This replica lists the pull request by the time that it returns. */
  async submit(proposal: Proposal, warnings: string[] = []): Promise<Proposed> {
    const { record, remarks } = await submitProposal(
      this.#destination(),
      this.#discreet(proposal),
    );
    await this.services.listing.refresh();
    return {
      ...proposedIn(record, [...warnings, ...remarks.warnings]),
      amended: remarks.amended,
    };
  }

  /** Someone else's pull request is named only to those who may read it. */
  #discreet(proposal: Proposal): Proposal {
    if (this.requester.mayRead) return proposal;
    const { name } = this.request.address;
    const contested = () =>
      coded(ConflictError, refusal('request-waiting', { name }));
    return { ...proposal, contested };
  }

  #destination(): Destination {
    const { repository } = this.request;
    const host = this.services.hosts.get(repository);
    if (!host) throw new Error(`${repository} is not in the config`);
    return { ...this.target, host, store: this.services.store };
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
