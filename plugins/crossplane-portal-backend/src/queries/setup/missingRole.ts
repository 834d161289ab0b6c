import { createHash } from 'node:crypto';
import { toYaml } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import { kindKey, type ApiType } from '../../model/kinds';
import { rbacResourceOf, WRITE, writesDirectly } from './needs';
import { READ } from './rbac';

type Source = Pick<Cluster, 'config' | 'owners' | 'objects' | 'reachability'>;

function verbsFor(
  cluster: Source,
  type: ApiType,
  namespaces: string[],
): string[] {
  const xrd = cluster.objects.defined(type)?.xrd;
  const requested =
    xrd && kindKey(xrd.claim ?? xrd.composite) === kindKey(type);
  return requested && writesDirectly(cluster, xrd, namespaces)
    ? [...READ, ...WRITE]
    : READ;
}

/**
 * A ClusterRole, as YAML, with all that the portal needs of the kinds that it may not
 * watch. The shipped role takes it in by its label.
 */
export function missingRoleOf(cluster: Source): string | undefined {
  const types = new Map(
    cluster.reachability.refused.flatMap(({ type }) =>
      type ? [[kindKey(type), type]] : [],
    ),
  );
  if (!types.size) return undefined;
  const namespaces = cluster.owners.names();
  const rules = [...types]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, type]) => {
      const { group, resource } = rbacResourceOf(type);
      const verbs = verbsFor(cluster, type, namespaces);
      return { apiGroups: [group], resources: [resource], verbs };
    });
  // Under one name, applying the next such role would take away what this one grants.
  const hash = createHash('sha256').update(toYaml(rules)).digest('hex');
  return toYaml({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: {
      name: `crossplane-portal:${rules[0].resources[0]}-${hash.slice(0, 8)}`,
      labels: { 'crossplane-portal.io/aggregate-to-portal': 'true' },
    },
    rules,
  });
}
