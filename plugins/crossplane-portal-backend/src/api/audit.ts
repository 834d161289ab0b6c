/*
 * What the audit trail records of a call. It is made from the input as it came,
 * before parsing, so that a refused call is recorded too.
 */
import type { AuditorServiceCreateEventOptions } from '@backstage/backend-plugin-api';
import {
  endpoints,
  isJsonObject,
  sameValue,
  valueAt,
  type Endpoint,
  type EndpointName,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { objectAt, stringAt } from '../model/kubeObject';
import { excessIn } from './excessIn';
import type { Invocation } from './Handler';

export type Audited = EndpointName | 'openStream';

/** Only these keys reach the audit trail, so no spec or Secret value can. */
const RECORDED = [
  'cluster',
  'offering',
  'namespace',
  'name',
  'uid',
  'id',
  'composition',
  'action',
  'task',
  'secret',
  'paused',
  'enabled',
  'revision',
  'rollback',
  'acceptDestructive',
  'skipFailed',
  'dryRun',
];

const clip = (text: string) => text.slice(0, 253);

/** The names of the top-level fields that an edit changes. */
function changedFields(given: JsonObject): string[] {
  const [base, spec] = [objectAt(given, 'base'), objectAt(given, 'spec')];
  return Object.keys({ ...base, ...spec })
    .filter(key => !sameValue(valueAt(base, [key]), valueAt(spec, [key])))
    .slice(0, 50)
    .map(clip);
}

/** Leaves out a body that the call ignores, so that no caller can dress up the record. */
function inputOf(
  endpoint: Partial<Endpoint>,
  { params, query, body }: Invocation,
): JsonObject {
  return Object.assign(
    {},
    ...[query, endpoint.body && body, params].filter(isJsonObject),
  );
}

export function auditEventOf(
  name: Audited,
  actor: string,
  invocation: Invocation,
): AuditorServiceCreateEventOptions {
  const endpoint: Partial<Endpoint> =
    name === 'openStream' ? {} : endpoints[name];
  const given = inputOf(endpoint, invocation);
  // There it is a whole manifest, and no name.
  if (name === 'startImpact') delete given.composition;
  const subject = RECORDED.filter(key =>
    ['string', 'boolean'].includes(typeof given[key]),
  ).map(key => [key, clip(String(given[key]))]);
  return {
    eventId: name.replace(/[A-Z]/g, letter => `-${letter.toLowerCase()}`),
    severityLevel: endpoint.audit?.severity ?? 'medium',
    request: invocation.request,
    meta: {
      // The auditor finds the actor only in an HTTP request, which an MCP call lacks.
      actor,
      ...Object.fromEntries(subject),
      // Comparing recurses, so the depth is checked first.
      ...(endpoint.audit?.changedFields &&
        !excessIn(invocation.body) && {
          fields: changedFields(given),
        }),
    },
  };
}

/** What a successful call came to: the object that it touched, the pull request that it opened, and its record. */
export function auditedResultOf(result: unknown): JsonObject {
  if (!isJsonObject(result)) return {};
  const uid = stringAt(result, 'uid');
  const pullRequest = stringAt(result, 'pullRequest', 'url');
  const change = stringAt(result, 'change', 'id');
  const id = stringAt(result, 'id');
  return {
    ...(id && { id }),
    ...(uid && { uid }),
    ...(pullRequest && { pullRequest }),
    ...(change && { change }),
  };
}

/** The logger spreads an error's fields over the event, where a `status` of 409 would replace `failed`. */
export function failureOf({ name, message }: Error): { error: Error } {
  return {
    error: Object.assign(new Error(message), { name, stack: undefined }),
  };
}

/** Whether the caller was turned away, which is recorded even for a read or a dry run. */
export function isRefusal({ name }: Error): boolean {
  return name === 'NotAllowedError' || name === 'TooManyRequestsError';
}
