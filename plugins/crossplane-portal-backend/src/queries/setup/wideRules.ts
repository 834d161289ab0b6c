import { WRITE } from './needs';
import { allows, formatRule, READ, type RbacRule } from './rbac';

/** What an installation has a use for, beyond reading. */
export interface Allowance {
  /** The kinds that it writes. */
  writable: { group: string; resource: string }[];
  impersonates: boolean;
}

// Kubernetes gives these to everyone who is signed in.
const SELF_REVIEW = /^selfsubject\w*reviews$/;

/** Their Secrets hold the cluster's and the providers' own credentials. */
export function isSystemNamespace(name: string): boolean {
  return /^(kube-|crossplane-system$)/.test(name);
}

function needlessWrite(
  { apiGroups, resources, verbs }: RbacRule,
  { writable }: Allowance,
  namespace?: string,
): boolean {
  const writes = verbs.filter(verb => ![...READ, 'impersonate'].includes(verb));
  const used = (group: string, resource: string, verb: string) =>
    SELF_REVIEW.test(resource) ||
    (resource === 'secrets' && verb === 'create' && namespace !== undefined) ||
    (WRITE.includes(verb) &&
      writable.some(
        kind => kind.group === group && kind.resource === resource,
      ));
  return apiGroups.some(group =>
    resources.some(resource =>
      writes.some(verb => !used(group, resource, verb)),
    ),
  );
}

function riskOf(
  rule: RbacRule,
  allowance: Allowance,
  namespace?: string,
): string | undefined {
  const { apiGroups, resources, resourceNames, verbs } = rule;
  const grants = (verb: string, resource: string) =>
    allows(rule, { verb, group: '', resource });

  if (apiGroups.includes('*') && resources.includes('*'))
    return 'covers every kind, Secrets too';
  if (
    (!namespace || isSystemNamespace(namespace)) &&
    READ.some(verb => grants(verb, 'secrets'))
  )
    return 'opens Secrets that belong to no team';
  if (
    ['users', 'groups', 'serviceaccounts'].some(who =>
      grants('impersonate', who),
    )
  )
    return 'lets the portal act as anyone, for lack of resourceNames';
  if (verbs.includes('impersonate') && !allowance.impersonates)
    return 'allows impersonation, which is not configured';
  if (needlessWrite(rule, allowance, namespace))
    return 'allows writes that the portal never makes';
  if (
    apiGroups.includes('') &&
    !resourceNames.length &&
    resources.some(resource => /[*/]/.test(resource))
  )
    return 'covers core resources that the portal never reads';
  return undefined;
}

/** One sentence for each rule that grants more than the portal uses. Without a namespace, the rules are cluster-wide. */
export function wideRules(
  rules: RbacRule[],
  allowance: Allowance,
  namespace?: string,
): string[] {
  const where = namespace ? `A rule in ${namespace}` : 'A cluster-wide rule';
  return rules.flatMap(rule => {
    const risk = riskOf(rule, allowance, namespace);
    return risk ? [`${where} ${risk}: ${formatRule(rule)}`] : [];
  });
}
