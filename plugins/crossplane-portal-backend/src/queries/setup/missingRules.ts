import pLimit from 'p-limit';
import type { RbacNeed } from './needs';
import { formatRule, type PortalRbac } from './rbac';

/** For each rule that is lacking, one sentence with the rule to add and where. */
export async function missingRules(
  rules: Pick<PortalRbac, 'allow'>,
  needs: RbacNeed[],
): Promise<string[]> {
  const limit = pLimit(8);
  const distinct = new Map(needs.map(need => [JSON.stringify(need), need]));
  const unmet = await Promise.all(
    [...distinct.values()].map(need =>
      limit(async () => {
        const { verbs, purpose, ...act } = need;
        const refused: string[] = [];
        for (const verb of verbs)
          if (!(await rules.allow({ ...act, verb }))) refused.push(verb);
        if (!refused.length) return [];
        const rule = formatRule({
          apiGroups: [act.group],
          resources: [act.resource],
          resourceNames: act.name ? [act.name] : [],
          verbs: refused,
        });
        return [{ rule, purpose, namespace: act.namespace }];
      }),
    ),
  );
  const byRule = new Map<string, { purpose: string; places: Set<string> }>();
  for (const { rule, purpose, namespace = '' } of unmet.flat()) {
    const entry = byRule.get(rule) ?? { purpose, places: new Set() };
    entry.places.add(namespace);
    byRule.set(rule, entry);
  }
  return [...byRule].map(([rule, { purpose, places }]) => {
    const where = places.has('')
      ? 'cluster-wide'
      : `in ${[...places].join(', ')}`;
    return `For ${purpose}, grant ${where}: ${rule}`;
  });
}
