import { toError } from '@backstage/errors';
import {
  refusal,
  type Refusal,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';

const statusObject = z.object({
  code: z.number().optional(),
  reason: z.string().optional(),
  message: z.string().optional(),
  details: z
    .object({
      kind: z.string().optional(),
      name: z.string().optional(),
      causes: z
        .array(
          z.object({
            field: z.string().optional(),
            reason: z.string().optional(),
            message: z.string().default(''),
          }),
        )
        .optional(),
      retryAfterSeconds: z.number().optional(),
    })
    .nullish(),
});

const rbacRefusal =
  /cannot (\w+) resource "([^"]+)" in API group "([^"]*)"(?: in the namespace "([^"]+)")?/;

/** The API server answered, and said no. */
export class KubeError extends Error {
  name = 'KubeError';
  readonly status: number;
  readonly reason?: string;
  /** Whether the request was sent in a caller's name. */
  impersonated = false;
  /** Whether the request was a write, and no dry run. */
  ofWrite = false;
  readonly details: NonNullable<z.infer<typeof statusObject>['details']>;

  constructor(status: number, body: unknown, retryAfter?: string) {
    const parsed = statusObject.safeParse(body).data;
    super(parsed?.message ?? `The API server answered ${status}`);
    this.status = parsed?.code ?? status;
    this.reason = parsed?.reason;
    this.details = {
      retryAfterSeconds: Number(retryAfter) || undefined,
      ...parsed?.details,
    };
  }

  /** What RBAC refused, as opposed to an admission controller or a quota. */
  get refused():
    | { verb: string; resource: string; group: string; namespace?: string }
    | undefined {
    const match = this.status === 403 ? rbacRefusal.exec(this.message) : null;
    return match
      ? {
          verb: match[1],
          resource: match[2],
          group: match[3],
          namespace: match[4],
        }
      : undefined;
  }

  /** Whether it is the portal's own role that lacks a rule, rather than the caller's. */
  get refusedThePortal(): boolean {
    return (
      this.refused !== undefined &&
      (!this.impersonated || this.refused.verb === 'impersonate')
    );
  }

  /** The message, or the rule that the portal lacks. */
  get advice(): string {
    return this.reasonToShow.message;
  }

  /** The `advice`, with its code. */
  get reasonToShow(): Refusal {
    if (!this.refused || !this.refusedThePortal)
      return refusal('cluster-message', { message: this.message });
    const { verb, resource, group, namespace } = this.refused;
    const verbs = ['get', 'list', 'watch'].includes(verb)
      ? 'get, list, watch'
      : verb;
    const only =
      verb === 'impersonate' &&
      !resource.startsWith('userextras/') &&
      this.details.name
        ? `, resourceNames: ["${this.details.name}"]`
        : '';
    const lacking = {
      verb,
      resource: group ? `${resource}.${group}` : resource,
      rule: `{apiGroups: ["${group}"], resources: ["${resource}"], verbs: [${verbs}]${only}}`,
    };
    return namespace
      ? refusal('portal-lacks-rule-in-namespace', { ...lacking, namespace })
      : refusal('portal-lacks-rule', lacking);
  }
}

/** The API server did not answer. */
export class UnreachableError extends Error {
  name = 'UnreachableError';
  /** Whether the request was a write, and no dry run. */
  ofWrite = false;
  /** It had no credential, or no way through the proxy. */
  neverSent = false;

  constructor(
    readonly reasonToShow: Refusal,
    options?: ErrorOptions,
  ) {
    super(reasonToShow.message, options);
  }
}

/** With these, no connection came about, so nothing was sent. */
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN'];

/** Whether a write failed in a way that leaves open if it was carried out. */
export function isUnconfirmed(error: unknown): boolean {
  if (error instanceof UnreachableError)
    return (
      error.ofWrite &&
      !error.neverSent &&
      !NEVER_CONNECTED.includes(String(toError(error.cause).code))
    );
  // A timeout of the server, of etcd or of a proxy. Admission comes before storage.
  return (
    error instanceof KubeError &&
    error.ofWrite &&
    error.status >= 500 &&
    !/failed calling webhook|denied the request/.test(error.message)
  );
}

export function hasStatus(error: unknown, status: number): error is KubeError {
  return error instanceof KubeError && error.status === status;
}
