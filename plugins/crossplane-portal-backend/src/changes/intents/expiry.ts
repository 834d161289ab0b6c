/*
 * Deletion on expiry: who may ask for it, and the delete itself.
 */
import {
  refusal,
  type ResourceAddress,
  type UpdateRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { targetIn } from '../../access/targets';
import { coded, OutdatedError, refuse } from '../../model/errors';
import type { Expiry } from '../../model/expiry';
import type { Intent, Planning } from '../Intent';
import { deleteIntent } from './delete';

/** Bringing a deletion about, or nearer, takes the right to delete. Returns what the requester should be warned of. */
export function checkExpiry(
  { access, cluster }: Planning,
  { offering, namespace }: ResourceAddress,
  live: Expiry,
  wanted: Pick<UpdateRequest, 'expiresAt' | 'onExpiry'>,
): string[] {
  const { expiresAt = live.expiresAt, onExpiry = live.onExpiry } = wanted;
  if (wanted.onExpiry && !expiresAt)
    refuse(['onExpiry'], refusal('expiry-date-needed'));
  if (!onExpiry || !expiresAt) return [];
  const due = Date.parse(expiresAt);
  const wasDue = live.onExpiry ? Date.parse(live.expiresAt ?? '') : NaN;
  if (due === wasDue) return [];
  if (!(due > wasDue))
    access.require('delete', targetIn(cluster, offering, namespace));
  return due <= Date.now()
    ? ['Its expiry has passed, so this has the resource deleted at once.']
    : [];
}

/** Deletes a resource, as long as that very date still asks for it. */
export function expiryIntent(
  address: ResourceAddress,
  { uid, expiresAt }: { uid?: string; expiresAt: string },
): Intent {
  const intent = deleteIntent(address, { uid });
  return {
    ...intent,
    order: { type: 'delete', expiresAt },
    plan(resource, planning) {
      const { summary, tree } = resource;
      if (tree.object.deletion)
        throw coded(
          OutdatedError,
          refusal('expiring-while-deleting', { name: address.name }),
        );
      if (!summary.onExpiry || summary.expiresAt !== expiresAt)
        throw coded(
          OutdatedError,
          refusal('expiry-changed', { name: address.name }),
        );
      return intent.plan(resource, planning);
    },
  };
}
