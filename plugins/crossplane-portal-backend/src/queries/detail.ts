import type { KeyObject } from 'node:crypto';
import { toError } from '@backstage/errors';
import {
  annotations,
  resourceKey,
  type ResourceAddress,
  type ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { mayWithdraw } from '../access/pullRequests';
import { targetOf } from '../access/targets';
import type { PortalIndex } from '../index/PortalIndex';
import { objectAt, stringAt } from '../model/kubeObject';
import { machineryOf } from '../model/machinery';
import { maskedVersionsOf } from '../model/maskedVersions';
import { columnsOf } from '../model/printerColumns';
import { scrubAll } from '../model/redaction';
import { shownManifest, shownSpec } from '../model/resource';
import { readOnlyReasonOf, routeOf } from '../model/route';
import { composedIn } from '../model/tree';
import type { HealthHistory } from '../store/HealthHistory';
import { actionsFor } from './actions';
import type { Prices } from './cost/Prices';
import { explain } from './explain';
import type { PendingRequest } from './listing/Listed';
import type { Listing } from './listing/Listing';
import { isProtected } from './protection';
import { readResource } from './readResource';
import { usedByOf } from './usedBy';

export interface DetailSources {
  index: PortalIndex;
  listing: Listing;
  history: Pick<HealthHistory, 'sinceOf'>;
  maskKey: KeyObject;
  prices: Pick<Prices, 'forDetail'>;
}

/** What a resource's page shows. It throws a `NotFoundError` unless the cluster has the resource. */
export async function readDetail(
  { index, listing, history, maskKey, prices }: DetailSources,
  access: Access,
  address: ResourceAddress,
): Promise<ResourceDetail> {
  const { cluster, resource } = await readResource(
    index,
    access,
    'read',
    address,
  );
  const { placement, object, tree, scrub } = resource;
  const summary = listing.withPullRequest(resource.summary);
  const spec = shownSpec(resource);
  const manifest = shownManifest(resource);
  const { conditions: _, ...status } = objectAt(manifest, 'status');
  const machinery = machineryOf(placement.shape, resource.spec);
  const composition = stringAt(machinery, 'compositionRef', 'name');
  const revision = stringAt(machinery, 'compositionRevisionRef', 'name');
  const pinned = machinery.compositionUpdatePolicy === 'Manual';
  const revisions = cluster.definitions.revisionInfosOf(composition ?? '');
  // A claim that was pinned without naming a revision has it only on its XR.
  const onXr = composedIn(tree)?.object.composition;
  const pinnedTo = (pinned && revision) || (onXr?.pinned && onXr.revision);
  const inUse = pinnedTo || revisions[0]?.name;
  const route = routeOf(cluster.config.delivery, address, object);
  const readOnlyReason = tree.object.gone
    ? `The ${summary.kind} itself has gone from the cluster, with its settings. This page stays until its last part has gone too.`
    : readOnlyReasonOf(route, object);
  const [explanation, protectedNow, priced] = await Promise.all([
    explain(cluster, history, resource),
    isProtected(cluster.portalApi, tree.ref),
    prices.forDetail(cluster, resource),
  ]);
  const can = (verb: 'update' | 'delete' | 'reveal') =>
    access.can(verb, targetOf(resource));
  const update = !readOnlyReason && can('update');

  return {
    ...summary,
    version: placement.version.name,
    spec,
    maskedVersions: maskedVersionsOf(maskKey, summary.uid, {
      live: resource.spec,
      shown: spec,
    }),
    status,
    conditions: scrubAll(tree.object.conditions, scrub),
    ...explanation,
    columns: columnsOf(manifest, placement.version.columns),
    manifest,
    requestedBy: object.metadata.annotations?.[annotations.requestedBy],
    composition: {
      name: composition,
      revision,
      pinned,
      revisions,
      newer: revisions[0]?.name === inUse ? undefined : revisions[0],
    },
    protected: protectedNow,
    allowed: {
      update,
      delete: !readOnlyReason && can('delete'),
      reveal: can('reveal'),
      withdraw:
        summary.pullRequest &&
        mayWithdraw(access, summary.pullRequest, targetOf(resource)),
    },
    readOnlyReason,
    delivery: route.type === 'direct' ? 'direct' : 'pull-request',
    ...priced,
    usedBy: usedByOf(listing, access, summary),
    actions: actionsFor(cluster, access, resource, update),
  };
}

export type FoundResource =
  | { type: 'resource'; detail: ResourceDetail }
  | (PendingRequest & { mayWithdraw: boolean });

/** Also answers for a resource that so far exists only as a pull request. */
export async function getResource(
  sources: DetailSources,
  access: Access,
  address: ResourceAddress,
): Promise<FoundResource> {
  try {
    return {
      type: 'resource',
      detail: await readDetail(sources, access, address),
    };
  } catch (error) {
    if (toError(error).name !== 'NotFoundError') throw error;
    await sources.listing.refresh();
    const row = sources.listing.get(resourceKey(address));
    if (row?.type !== 'request') throw error;
    access.require('read', targetOf(row));
    return {
      ...row,
      mayWithdraw: mayWithdraw(access, row.record, targetOf(row)),
    };
  }
}
