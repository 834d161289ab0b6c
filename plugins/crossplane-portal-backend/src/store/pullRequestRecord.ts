/*
 * What is stored of a pull request of ours. The database holds it in these
 * shapes, so fields can only be added.
 */
import {
  jsonObject,
  pullRequest,
  resourceAddress,
  type PullRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { manifestEdit } from '../model/ManifestEdit';

/** What has been learned of it since it was opened. */
const findings = pullRequest
  .pick({
    conflict: true,
    nameTaken: true,
    failedChecks: true,
    review: true,
    pushedByOthers: true,
    problem: true,
    reverted: true,
    syncError: true,
  })
  .extend({
    /** How often it was pushed again on one base commit, for the host to judge it anew. */
    retries: z.object({ base: z.string(), count: z.number() }).optional(),
    /** When the host last refused to update its branch. */
    pushRefusedAt: z.number().optional(),
    /** Since when the host has said that it cannot merge it. */
    conflictSince: z.number().optional(),
    /** The commits at which it was last compared with its base branch. */
    compared: z.string().optional(),
    /** The last warning that the portal put on it as a comment. */
    commented: z.string().optional(),
    dismissed: z.boolean().optional(),
  });
export type Findings = z.infer<typeof findings>;

export const storedRequest = findings.extend({
  address: resourceAddress,
  action: pullRequest.shape.action,
  repository: z.string(),
  base: z.string(),
  number: z.number(),
  /** The same for two sendings of one request. */
  fingerprint: z.string(),
  requester: z.string(),
  requestId: z.string().optional(),
  createdAt: z.string(),
  /** Set where it has the changes of a whole wave, each with a record of its own. */
  shared: z.boolean().optional(),
  /** Set on the one of those whose draft has all the edits, and so keeps the branch up to date. */
  keepsBranch: z.boolean().optional(),
  /** For a create: what was asked for, which holds no password. */
  manifest: jsonObject.optional(),
  /** For an edit or a delete: the object that it is about. */
  uid: z.string().optional(),
  /** For an edit that will show in the cluster: its fields, and a digest of their old values. */
  awaited: z
    .object({ paths: z.array(z.array(z.string())), digest: z.string() })
    .optional(),
});

export interface PullRequestRecord extends z.infer<typeof storedRequest> {
  url: string;
  /** `applied` means that the cluster has the change. Such a request is kept only to answer a repeat. */
  state: 'open' | 'merged' | 'closed' | 'applied';
}

/** What it takes to make the commit of a pull request again. */
export const storedDraft = z.object({
  edit: manifestEdit,
  /** The other edits in the same commit. */
  others: z.array(manifestEdit).optional(),
  author: z.object({ name: z.string(), email: z.string() }).optional(),
  /** The latest commits that the portal made for the branch. None is known if the reply to a push was lost. */
  commits: z.array(
    z.object({
      id: z.string(),
      parent: z.string(),
      message: z.string(),
      patch: z.string(),
    }),
  ),
});
export type StoredDraft = z.infer<typeof storedDraft>;

/** What replies say of it. */
export function pullRequestOf(record: PullRequestRecord): PullRequest {
  const { url, action, state, reverted, nameTaken, syncError } = record;
  if (state === 'open') {
    // Parsing drops the bookkeeping.
    return pullRequest.parse({
      ...record,
      ...(nameTaken && { conflict: true }),
    });
  }
  if (reverted && state === 'merged')
    return { url, action, state: 'closed', reverted };
  if (syncError && state === 'merged') return { url, action, state, syncError };
  return { url, action, state: state === 'applied' ? 'merged' : state };
}
