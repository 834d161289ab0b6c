import { z } from 'zod';
import {
  dnsLabel,
  dnsName,
  namespaceName,
  offeringAddress,
  RESOURCE_PATH as R,
  resourceAddress,
} from './address';
import {
  actionRequest,
  changeResult,
  createRequest,
  deletionPreview,
  dryRunResult,
  updateRequest,
  writeResult,
} from './changes';
import { callerInfo, clusterStatus } from './clusters';
import { connection, revealedSecret, revealRequest } from './connection';
import { costTotals } from './costTotals';
import { resourceEvent, treeNode, treeObject } from './diagnosis';
import {
  comparison,
  counterparts,
  promotionRequest,
  targetQuery,
} from './environments';
import { fleetEndpoints } from './fleetEndpoints';
import {
  activityEntry,
  activityFilter,
  change,
  changeFilter,
  changeId,
  decisionRequest,
  historyQuery,
  pageOf,
  paging,
  remark,
  resourceActivityQuery,
  secretsRequest,
} from './history';
import { jsonObject, listOf } from './json';
import { offeringDetail, offeringSummary } from './offerings';
import { platformEndpoints } from './platformEndpoints';
import { quota } from './quota';
import {
  column,
  MAX_KEY_VALUE_RESOURCES,
  pullRequest,
  resourceDetail,
  resourceFilter,
  resourceSummary,
} from './resources';
import { taskId, taskProgress } from './tasks';
import { terminalEndpoints } from './terminalEndpoints';

/** Which of a caller's limits a call counts against. A dry run always counts against `dryRun`. */
export type Limit = 'write' | 'dryRun' | 'reveal';

interface Route {
  /** Under `/v1`, with `:name` for each of `params`. */
  path: string;
  summary: string;
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** Set where the body is text rather than JSON. It is read as text whatever its `Content-Type`. */
  bodyMediaType?: string;
  response: z.ZodType;
  /** Set where the response is text rather than JSON. */
  mediaType?: string;
  /** The row that answers instead where `Accept` prefers its `mediaType`. */
  textForm?: string;
  /** The status of a call that is done, and of a change that is only proposed or waits for approval. Any other success is a 200. */
  status?: { done?: 201 | 202; proposed?: 202 };
  /** Set where every call is a dry run. Other rows that have one take `?dryRun=true`. */
  dryRun?: true;
  /** Every call but a GET or a dry run is audited, and so is any refusal. The default severity is `medium`. */
  audit?: {
    severity?: 'medium' | 'high';
    /** Records which top-level fields differ between the body's `base` and `spec`. */
    changedFields?: true;
  };
}

export type Endpoint = Route &
  ({ method: 'GET' } | { method: 'POST' | 'PATCH' | 'DELETE'; limit: Limit });

/** `preview=false` has a dry run answer without waiting for its preview. A real write ignores it. */
const previewOption = z.strictObject({ preview: z.stringbool().optional() });
const dryRun = previewOption.extend({ dryRun: z.stringbool().optional() });
const uid = z.string().optional();
/** What every write to an existing resource takes. */
const write = z.strictObject({ uid, reason: remark });
const pauseRequest = write.extend({ paused: z.boolean() });
const revisionRequest = write.extend({ revision: dnsName.nullable() });
const whichChange = z.object({ id: changeId });
/** With a `url`, only that very pull request will do. */
const whichPullRequest = z.strictObject({ url: z.string().optional() });

/**
 * Every call of the HTTP API but the stream. The router, the client, the OpenAPI
 * document, the limits and the audit trail are all built from this table, so a new
 * route is one row here and one handler in the backend's `api/handlers.ts`.
 */
export const endpoints = {
  getOpenApi: {
    method: 'GET',
    path: '/openapi.json',
    summary: 'Describe this API',
    response: jsonObject,
  },
  getCaller: {
    method: 'GET',
    path: '/me',
    summary: 'Say who the caller is, and in which groups',
    response: callerInfo,
  },
  listClusters: {
    method: 'GET',
    path: '/clusters',
    summary: 'List clusters and their reachability',
    response: listOf(clusterStatus),
  },
  listOfferings: {
    method: 'GET',
    path: '/offerings',
    summary: 'List offerings',
    query: z.object({ cluster: z.string().optional() }),
    response: listOf(offeringSummary).extend({
      clusters: z.array(clusterStatus),
    }),
  },
  getOffering: {
    method: 'GET',
    path: '/offerings/:cluster/:offering',
    summary:
      'Get an offering with its schema, and the Compositions and namespaces open to the caller',
    params: offeringAddress,
    query: z.object({
      version: dnsLabel.optional(),
      namespace: namespaceName.optional(),
    }),
    response: offeringDetail,
  },
  getQuota: {
    method: 'GET',
    path: '/quotas/:cluster/:offering/:namespace',
    summary: "Say how much of a namespace's quota for an offering is used",
    params: resourceAddress.omit({ name: true }),
    response: z.object({ quota: quota.optional() }),
  },
  listResources: {
    method: 'GET',
    path: '/resources',
    summary: 'List resource summaries, by name',
    query: resourceFilter.extend({
      limit: z.coerce.number().int().min(1).max(1000).optional(),
      cursor: z.string().optional(),
    }),
    response: listOf(resourceSummary).extend({
      clusters: z.array(clusterStatus),
    }),
  },
  createResource: {
    method: 'POST',
    path: '/resources',
    summary: 'Request a resource',
    query: dryRun,
    body: createRequest,
    response: writeResult,
    limit: 'write',
    status: { done: 201, proposed: 202 },
  },
  getResource: {
    method: 'GET',
    path: R,
    summary: 'Get a resource with its spec and cause',
    params: resourceAddress,
    response: resourceDetail,
  },
  updateResource: {
    method: 'PATCH',
    path: R,
    summary: 'Merge an edit with the live spec',
    params: resourceAddress,
    query: dryRun,
    body: updateRequest,
    response: writeResult,
    limit: 'write',
    status: { proposed: 202 },
    audit: { changedFields: true },
  },
  runAction: {
    method: 'POST',
    path: `${R}/actions/:action`,
    summary: "Run one of the offering's actions",
    params: resourceAddress.extend({ action: dnsLabel }),
    query: dryRun,
    body: actionRequest,
    response: writeResult,
    limit: 'write',
    status: { proposed: 202 },
  },
  listCounterparts: {
    method: 'GET',
    path: `${R}/counterparts`,
    summary:
      "List a resource's counterparts in other environments, and where one could be created",
    params: resourceAddress,
    response: counterparts,
  },
  compareResource: {
    method: 'GET',
    path: `${R}/comparison`,
    summary: "Compare a resource's settings with those of a counterpart",
    params: resourceAddress,
    query: targetQuery,
    response: comparison,
  },
  promoteToResource: {
    method: 'POST',
    path: `${R}/promotion`,
    summary: 'Give this resource chosen settings of the counterpart in `from`',
    params: resourceAddress,
    query: dryRun,
    body: promotionRequest,
    response: writeResult,
    limit: 'write',
    status: { proposed: 202 },
  },
  deleteResource: {
    method: 'DELETE',
    path: R,
    summary: 'Delete a resource and what it composed',
    params: resourceAddress,
    query: write,
    response: changeResult,
    limit: 'write',
    status: { proposed: 202 },
    audit: { severity: 'high' },
  },
  previewDeletion: {
    method: 'GET',
    path: `${R}/deletion`,
    summary: 'Say what a delete would do',
    params: resourceAddress,
    response: deletionPreview,
  },
  setPaused: {
    method: 'POST',
    path: `${R}/pause`,
    summary: 'Pause or resume a resource',
    params: resourceAddress,
    body: pauseRequest,
    response: changeResult,
    limit: 'write',
    status: { proposed: 202 },
  },
  dryRunPaused: {
    method: 'POST',
    path: `${R}/pause/dry-run`,
    summary: 'Say what pausing or resuming would do',
    params: resourceAddress,
    query: previewOption,
    body: pauseRequest,
    response: dryRunResult,
    limit: 'dryRun',
    dryRun: true,
  },
  reconcile: {
    method: 'POST',
    path: `${R}/reconcile`,
    summary: 'Ask Crossplane to reconcile now',
    params: resourceAddress,
    body: write,
    response: changeResult,
    limit: 'write',
    status: { proposed: 202 },
  },
  setRevision: {
    method: 'POST',
    path: `${R}/revision`,
    summary: 'Pin a Composition revision, or follow the latest with null',
    params: resourceAddress,
    body: revisionRequest,
    response: changeResult,
    limit: 'write',
    status: { proposed: 202 },
  },
  dryRunRevision: {
    method: 'POST',
    path: `${R}/revision/dry-run`,
    summary: 'Say what a change of revision would do',
    params: resourceAddress,
    query: previewOption,
    body: revisionRequest,
    response: dryRunResult,
    limit: 'dryRun',
    dryRun: true,
  },
  setProtection: {
    method: 'POST',
    path: `${R}/protection`,
    summary: 'Switch deletion protection on or off',
    params: resourceAddress,
    body: write.extend({ enabled: z.boolean() }),
    response: changeResult,
    limit: 'write',
    status: { proposed: 202 },
  },
  withdrawPullRequest: {
    method: 'POST',
    path: `${R}/pull-request/withdraw`,
    summary: "Close a resource's open pull request",
    params: resourceAddress,
    body: whichPullRequest,
    response: z.object({ pullRequest }),
    limit: 'write',
  },
  dismissPullRequest: {
    method: 'POST',
    path: `${R}/pull-request/dismiss`,
    summary: 'Stop showing a pull request that is closed or merged',
    params: resourceAddress,
    body: whichPullRequest,
    response: z.object({ pullRequest }),
    limit: 'write',
  },
  getTree: {
    method: 'GET',
    path: `${R}/tree`,
    summary: 'List the resource and what it composed, at every depth',
    params: resourceAddress,
    response: listOf(treeNode),
  },
  getTreeObject: {
    method: 'GET',
    path: `${R}/tree/:uid`,
    summary: 'Get one object of the tree, with its drift',
    params: resourceAddress.extend({ uid: dnsLabel }),
    response: treeObject,
  },
  listEvents: {
    method: 'GET',
    path: `${R}/events`,
    summary: 'List the events of the whole tree, newest first',
    params: resourceAddress,
    response: listOf(resourceEvent).extend({
      /** Which events could not be read, and why. */
      warnings: z.array(z.string()),
    }),
  },
  getConnection: {
    method: 'GET',
    path: `${R}/connection`,
    summary: 'List connection Secrets and their keys',
    params: resourceAddress,
    response: connection,
  },
  revealConnection: {
    method: 'POST',
    path: `${R}/connection/reveal`,
    summary: 'Reveal the values of one connection Secret',
    params: resourceAddress,
    body: revealRequest,
    response: revealedSecret,
    limit: 'reveal',
    audit: { severity: 'high' },
  },
  grantTask: {
    method: 'POST',
    path: `${R}/tasks/:task`,
    summary: "Let a template task follow a resource in the caller's name",
    params: resourceAddress.extend({ task: taskId }),
    response: z.object({ expiresAt: z.string() }),
    limit: 'dryRun',
  },
  getTaskProgress: {
    method: 'GET',
    path: `${R}/tasks/:task`,
    summary: 'For the scaffolder: the health and cause that a task waits on',
    params: resourceAddress.extend({ task: taskId }),
    query: z.object({ change: changeId.optional() }),
    response: taskProgress,
  },
  getHistory: {
    method: 'GET',
    path: `${R}/history`,
    summary: "List a resource's changes, also after it is deleted",
    params: resourceAddress,
    query: historyQuery,
    response: pageOf(change),
  },
  getResourceActivity: {
    method: 'GET',
    path: `${R}/activity`,
    summary: "List a resource's changes, changes of health and reveals",
    params: resourceAddress,
    query: resourceActivityQuery,
    response: pageOf(activityEntry),
  },
  listChanges: {
    method: 'GET',
    path: '/changes',
    summary: 'List the changes that the caller may read or approve',
    query: changeFilter.extend(paging.shape),
    response: pageOf(change),
  },
  getChange: {
    method: 'GET',
    path: '/changes/:id',
    summary: 'Get a change',
    params: whichChange,
    response: change,
  },
  approveChange: {
    method: 'POST',
    path: '/changes/:id/approve',
    summary: 'Approve a change, which is made once all have approved it',
    params: whichChange,
    body: decisionRequest,
    response: change,
    limit: 'write',
    audit: { severity: 'high' },
  },
  rejectChange: {
    method: 'POST',
    path: '/changes/:id/reject',
    summary: 'Reject a change',
    params: whichChange,
    body: decisionRequest,
    response: change,
    limit: 'write',
  },
  withdrawChange: {
    method: 'POST',
    path: '/changes/:id/withdraw',
    summary: 'Withdraw a change that waits, or close its pull request',
    params: whichChange,
    body: decisionRequest,
    response: change,
    limit: 'write',
  },
  enterSecrets: {
    method: 'POST',
    path: '/changes/:id/secrets',
    summary: 'Enter the secret values of an approved change, and make it',
    params: whichChange,
    body: secretsRequest,
    response: change,
    limit: 'write',
  },
  revertChange: {
    method: 'POST',
    path: '/changes/:id/revert',
    summary: "Undo a change's settings, in a new change",
    params: whichChange,
    query: dryRun,
    body: write.pick({ reason: true }),
    response: writeResult,
    limit: 'write',
    status: { proposed: 202 },
  },
  listActivity: {
    method: 'GET',
    path: '/activity',
    summary: 'List changes, changes of health and reveals across resources',
    query: activityFilter.extend(paging.shape),
    response: pageOf(activityEntry),
  },
  exportActivity: {
    method: 'GET',
    path: '/activity.csv',
    summary: 'Export the newest 10,000 entries of activity as CSV',
    query: activityFilter,
    response: z.string(),
    mediaType: 'text/csv',
  },
  listKeyValues: {
    method: 'GET',
    path: '/key-values',
    summary:
      'Give the first three printer columns of up to 20 resources, by which a list tells them apart',
    query: z.object({
      /** Resource keys, each `cluster/offering/namespace/name`. */
      resource: z.union([
        z.string(),
        z.array(z.string()).max(MAX_KEY_VALUE_RESOURCES),
      ]),
    }),
    response: z.object({
      /** The keys of those for which the cluster gave no answer. */
      unread: z.array(z.string()),
      /** Leaves out a resource that does not exist, or that the caller may not read. */
      items: z.array(
        z.object({ key: z.string(), uid: z.string(), values: z.array(column) }),
      ),
    }),
  },
  getCosts: {
    method: 'GET',
    path: '/costs',
    summary: 'Sum the estimated monthly costs of what the caller may read',
    query: resourceFilter,
    response: costTotals,
  },
  exportCosts: {
    method: 'GET',
    path: '/costs.csv',
    summary: 'Export estimated costs as CSV, with a row for each resource',
    query: resourceFilter,
    response: z.string(),
    mediaType: 'text/csv',
  },
  ...terminalEndpoints,
  ...platformEndpoints,
  ...fleetEndpoints,
} as const satisfies Record<string, Endpoint>;

export type EndpointName = keyof typeof endpoints;

/** The parsed `params`, `query` or `body` of a call. */
export type EndpointPart<
  Name extends EndpointName,
  Part extends 'params' | 'query' | 'body' | 'response',
> =
  (typeof endpoints)[Name] extends Record<Part, infer Schema extends z.ZodType>
    ? z.output<Schema>
    : undefined;
