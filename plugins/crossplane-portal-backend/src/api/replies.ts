/*
 * Turns what queries and the pipeline return into the replies of API v1. Inside
 * the backend, a result has a tag; in those replies, clients tell results apart
 * by their fields.
 */
import {
  resourceEntityRef,
  resourceSummary,
  type Cause,
  type CauseCode,
  type ChangeResult,
  type DryRunResult,
  type EndpointPart,
  type ResourceDetail,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { withVisiblePullRequest } from '../access/pullRequests';
import { targetOf } from '../access/targets';
import type { Delivered, DryRun } from '../changes/Outcome';
import { objectAt, stringAt } from '../model/kubeObject';
import type { FoundResource } from '../queries/detail';
import type { Listed } from '../queries/listing/Listed';
import type { Listing } from '../queries/listing/Listing';
import type { Progress } from '../queries/taskProgress';
import type { Reply } from './Handler';

export async function done<Body>(
  body: Body | Promise<Body>,
): Promise<Reply<Body>> {
  return { result: 'done', body: await body };
}

export function listOf<Item>(items: Item[]) {
  return { items, totalItems: items.length };
}

/** API v1 shows a pending request as a resource with an empty `uid`. */
function summaryOf(row: Listed): ResourceSummary {
  return row.type === 'resource' ? row.summary : { ...row.summary, uid: '' };
}

/** A row for a caller who may know of it, but need not be allowed to read it. */
export function summaryFor(access: Access, row: Listed): ResourceSummary {
  return withVisiblePullRequest(access, summaryOf(row), targetOf(row));
}

/** A request that is not in the cluster has a cause only where its agent is held up. */
function causeOfRequest({ pullRequest }: ResourceSummary): Cause | undefined {
  const message = pullRequest?.syncError;
  return message
    ? {
        code: 'not-applied' satisfies CauseCode,
        actor: 'platform',
        message,
        params: { quote: message },
      }
    : undefined;
}

export function detailOf(found: FoundResource): ResourceDetail {
  if (found.type === 'resource') return found.detail;
  const { manifest = {}, requester, createdAt } = found.record;
  const summary = summaryOf(found);
  return {
    ...summary,
    cause: causeOfRequest(summary),
    version: stringAt(manifest, 'apiVersion')?.split('/').pop() ?? '',
    spec: objectAt(manifest, 'spec'),
    status: {},
    conditions: [],
    progress: { ready: 0, total: 0, since: createdAt },
    columns: [],
    manifest,
    requestedBy: requester,
    composition: { pinned: false, revisions: [] },
    protected: false,
    allowed: {
      update: false,
      delete: false,
      reveal: false,
      withdraw: found.mayWithdraw,
    },
    delivery: 'pull-request',
  };
}

/** The scaffolder learns no spec. */
export function taskProgressOf({
  found,
  change: record,
}: Progress): EndpointPart<'getTaskProgress', 'response'> {
  const change = record && {
    id: record.id,
    state: record.state,
    note: record.note,
  };
  if (found.type === 'absent') return { change };
  if (found.type === 'request') {
    const summary = summaryOf(found);
    return { summary, cause: causeOfRequest(summary), change };
  }
  const { cause, progress } = found.detail;
  return {
    summary: resourceSummary.parse(found.detail),
    cause,
    progress,
    change,
  };
}

export function changeReplyOf(
  outcome: Delivered,
  listing: Pick<Listing, 'withPullRequest'>,
  access: Access,
): Reply<ChangeResult> {
  const { warnings, preview, change } = outcome;
  if (outcome.type !== 'proposed') {
    const summary = outcome.summary.uid
      ? listing.withPullRequest(outcome.summary)
      : outcome.summary;
    const target = targetOf({ summary, owners: summary.owners ?? [] });
    return {
      result: outcome.type === 'held' ? 'proposed' : 'done',
      body: {
        ...withVisiblePullRequest(access, summary, target),
        warnings,
        preview,
        change,
      },
    };
  }
  const { address, pullRequest } = outcome;
  return {
    result: 'proposed',
    body: {
      ...address,
      entityRef: resourceEntityRef(address),
      pullRequest,
      warnings,
      preview,
      change,
    },
  };
}

export function dryRunReplyOf({
  manifest,
  defaultedSpec,
  warnings,
  delivery,
  preview,
  cost,
  diff,
  policies,
}: DryRun): Reply<DryRunResult> {
  return {
    result: 'dry-run',
    body: {
      manifest,
      defaultedSpec,
      warnings,
      preview,
      cost,
      diff,
      policies,
      ...(delivery.type === 'pull-request' && {
        delivery: delivery.type,
        checkedBy: delivery.checkedBy,
      }),
    },
  };
}
