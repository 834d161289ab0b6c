import { z } from 'zod';
import type { KubeApi } from '../../kube/KubeApi';

const names = z
  .array(z.string())
  .nullish()
  .transform(list => list ?? []);

const rule = z.object({
  apiGroups: names,
  resources: names,
  resourceNames: names,
  verbs: names,
});
export type RbacRule = z.infer<typeof rule>;

/** One thing that RBAC allows or refuses. Without a namespace, it is asked of the whole cluster. */
export interface RbacRequest {
  verb: string;
  group: string;
  resource: string;
  namespace?: string;
  name?: string;
}

const rulesReview = z.object({
  status: z.object({
    resourceRules: z.array(rule).nullish(),
    incomplete: z.boolean().optional(),
  }),
});
const accessReview = z.object({ status: z.object({ allowed: z.boolean() }) });

// A review always takes a namespace. In one that nothing is bound in, only the cluster-wide rules are left.
const NOWHERE = 'crossplane-portal-no-such-namespace';

export const READ = ['get', 'list', 'watch'];

export function allows(
  { verbs, apiGroups, resources, resourceNames }: RbacRule,
  { verb, group, resource, name }: RbacRequest,
): boolean {
  const has = (list: string[], wanted: string) =>
    list.includes(wanted) || list.includes('*');
  return (
    has(verbs, verb) &&
    has(apiGroups, group) &&
    has(resources, resource) &&
    (!resourceNames.length || resourceNames.some(each => each === name))
  );
}

/** As it would stand in a role's YAML. */
export function formatRule(parts: RbacRule): string {
  const keys = ['apiGroups', 'resources', 'resourceNames', 'verbs'] as const;
  return `{${keys
    .filter(key => parts[key].length)
    .map(
      key => `${key}: [${parts[key].map(v => JSON.stringify(v)).join(', ')}]`,
    )
    .join(', ')}}`;
}

/** What the cluster lets the portal's own credential do. Every credential may ask this about itself. */
export class PortalRbac {
  /** Set once the cluster has said that an authorizer beside RBAC may allow more. */
  incomplete = false;
  readonly #reviews = new Map<string, Promise<RbacRule[]>>();

  constructor(private readonly api: KubeApi) {}

  /** A namespace's rules include the cluster-wide ones. */
  in(namespace = NOWHERE): Promise<RbacRule[]> {
    const review = this.#reviews.get(namespace) ?? this.#review(namespace);
    this.#reviews.set(namespace, review);
    return review;
  }

  async allow(act: RbacRequest): Promise<boolean> {
    const rules = await this.in(act.namespace);
    if (rules.some(each => allows(each, act))) return true;
    if (!this.incomplete) return false;
    const [resource, ...subresource] = act.resource.split('/');
    const body = await this.#ask('SelfSubjectAccessReview', {
      resourceAttributes: {
        ...act,
        resource,
        subresource: subresource.join('/'),
      },
    });
    return accessReview.parse(body).status.allowed;
  }

  async #review(namespace: string): Promise<RbacRule[]> {
    const { status } = rulesReview.parse(
      await this.#ask('SelfSubjectRulesReview', { namespace }),
    );
    if (status.incomplete) this.incomplete = true;
    return status.resourceRules ?? [];
  }

  async #ask(
    kind: string,
    spec: Record<string, string | Record<string, string>>,
  ) {
    const apiVersion = 'authorization.k8s.io/v1';
    const { body } = await this.api.send({
      method: 'POST',
      path: `/apis/${apiVersion}/${kind.toLowerCase()}s`,
      body: { apiVersion, kind, spec },
    });
    return body;
  }
}
