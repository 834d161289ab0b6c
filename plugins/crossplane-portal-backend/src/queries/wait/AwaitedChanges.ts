import { NotFoundError } from '@backstage/errors';
import {
  refusal,
  resourceKey,
  type Refusal,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { isRequester, maySeeChange } from '../../access/history';
import { coded } from '../../model/errors';
import { isOpen, type ChangeRecord } from '../../model/history/records';
import { findChange, type HistorySources } from '../history/shown';
import type { Standing } from './standing';

function describe({ id, state, note, pullRequest }: ChangeRecord): Refusal {
  if (state === 'proposed' && pullRequest) {
    const { url, syncError } = pullRequest;
    if (syncError)
      return refusal('wait-change-noted', { id, state, note: syncError });
    return pullRequest.state === 'merged'
      ? refusal('wait-pull-request-merged', { url })
      : refusal('wait-pull-request-open', { url });
  }
  return note
    ? refusal('wait-change-noted', { id, state, note })
    : refusal('wait-change-state', { id, state });
}

/**
 * The changes that must have reached the cluster before a resource's health counts: the one that the
 * caller names, or else all that are open. Only the named one, or else the caller's latest, can fail
 * the wait: an earlier request of theirs is outdated by the very one that they wait for.
 */
export class AwaitedChanges {
  #needed?: string;

  constructor(
    private readonly sources: HistorySources,
    private readonly address: ResourceAddress,
    private readonly named?: string,
  ) {}

  /** Undefined once nothing is outstanding. */
  async standing(access: Access): Promise<Standing | undefined> {
    const open = await this.#candidates(access);
    this.#needed ??= open.findLast(
      record => this.named || isRequester(access, record),
    )?.id;
    const id = this.#needed;
    if (id) {
      const record =
        open.find(one => one.id === id) ??
        (await this.sources.activity.getChange(id));
      if (record && record.state !== 'applied' && !isOpen(record))
        return { type: 'hopeless', why: describe(record) };
    }
    const first = open.find(isOpen);
    return (
      first && { type: 'pending', why: () => describe(first), unwatched: true }
    );
  }

  async #candidates(access: Access): Promise<ChangeRecord[]> {
    const { sources, address, named } = this;
    if (!named)
      return (await sources.activity.openAt(address)).filter(
        record => isOpen(record) && maySeeChange(sources.index, access, record),
      );
    const record = await findChange(sources, access, named);
    if (resourceKey(record) === resourceKey(address)) return [record];
    throw coded(
      NotFoundError,
      refusal('change-of-another-resource', { id: named, name: address.name }),
    );
  }
}
