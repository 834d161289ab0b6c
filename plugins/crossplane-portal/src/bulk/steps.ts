/*
 * One resource's share of a change to several: what it would be, and the sending of it. Each goes
 * through the same calls as on the resource's own page, so it is judged and recorded by itself.
 */

import {
  linksOf,
  type ChangeResult,
  type DryRunResult,
  type PortalClient,
  type ResourceDetail,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { addressOf } from '../api/resourceHooks';
import { extendedExpiry } from '../lifecycle/extension';

export const BULK_KINDS = ['pause', 'resume', 'extend', 'link'] as const;
export type BulkKind = (typeof BULK_KINDS)[number];

export type BulkAction =
  { kind: Exclude<BulkKind, 'link'> } | { kind: 'link'; component: string };

export type Skip =
  | 'replaced'
  | 'notAllowed'
  | 'paused'
  | 'notPaused'
  | 'noExpiry'
  | 'expiryMoved'
  | 'linked'
  | 'destructive';

export type Step =
  | { state: 'checking' | 'sending' }
  | { state: 'skipped'; why: Skip }
  | { state: 'refused' | 'failed'; error: Error }
  | {
      state: 'planned';
      dryRun: DryRunResult;
      expiresAt?: string;
      /** Sends nothing, and says why, if it has since come to destroy parts. */
      send(reason?: string): Promise<Step>;
    }
  | { state: 'sent'; result: ChangeResult };

const skipped = (why: Skip): Step => ({ state: 'skipped', why });

async function planPause(
  client: PortalClient,
  resource: ResourceDetail,
  paused: boolean,
): Promise<Step> {
  if ((resource.health === 'paused') === paused)
    return skipped(paused ? 'paused' : 'notPaused');
  const call = {
    params: addressOf(resource),
    body: { uid: resource.uid, paused },
  };
  const dryRun = await client.dryRunPaused(call);
  // Whoever loses parts must see which, and type the name.
  if (dryRun.preview?.destructive) return skipped('destructive');
  return {
    state: 'planned',
    dryRun,
    async send(reason) {
      if (!paused && (await client.dryRunPaused(call)).preview?.destructive)
        return skipped('destructive');
      const body = { ...call.body, reason };
      return {
        state: 'sent',
        result: await client.setPaused({ ...call, body }),
      };
    },
  };
}

async function planLinks(
  client: PortalClient,
  resource: ResourceDetail,
  links: { components: string[] } | { expiresAt: string },
): Promise<Step> {
  const { uid, spec } = resource;
  const params = addressOf(resource);
  const body = {
    uid,
    base: spec,
    spec,
    baseLinks: linksOf(resource),
    ...links,
  };
  const query = { dryRun: true, preview: false };
  return {
    state: 'planned',
    dryRun: (await client.updateResource({
      params,
      query,
      body,
    })) as DryRunResult,
    expiresAt: 'expiresAt' in links ? links.expiresAt : undefined,
    send: async reason => ({
      state: 'sent',
      result: (await client.updateResource({
        params,
        body: { ...body, reason },
      })) as ChangeResult,
    }),
  };
}

/** Reads the resource afresh and makes a dry run. It changes nothing. */
export async function planStep(
  client: PortalClient,
  summary: ResourceSummary,
  action: BulkAction,
): Promise<Step> {
  const resource = await client.getResource({ params: addressOf(summary) });
  const { uid, allowed, expiresAt, components } = resource;
  if (uid !== summary.uid) return skipped('replaced');
  if (!allowed.update) return skipped('notAllowed');
  if (action.kind === 'link')
    return components.includes(action.component)
      ? skipped('linked')
      : planLinks(client, resource, {
          components: [...components, action.component],
        });
  if (action.kind !== 'extend')
    return planPause(client, resource, action.kind === 'pause');
  // Another person, or an earlier try whose answer was lost, has extended it already.
  if (expiresAt !== summary.expiresAt) return skipped('expiryMoved');
  return expiresAt
    ? planLinks(client, resource, {
        expiresAt: extendedExpiry(expiresAt, Date.now()),
      })
    : skipped('noExpiry');
}
