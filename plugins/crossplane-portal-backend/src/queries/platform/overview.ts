import {
  isAmong,
  type InventoryOverview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { Resource } from '../../model/resource';
import { inventoryOf, type InventorySources } from './inventory';

const LISTED_PER_FAILURE = 20;

function countBy(
  resources: Resource[],
  field: keyof InventoryOverview['by'],
): InventoryOverview['by']['owner'] {
  const rows = new Map<string, InventoryOverview['by']['owner'][number]>();
  for (const { summary } of resources) {
    const row = rows.get(summary[field]) ?? {
      value: summary[field],
      total: 0,
      health: {},
    };
    row.total++;
    row.health[summary.health] = (row.health[summary.health] ?? 0) + 1;
    rows.set(row.value, row);
  }
  return [...rows.values()].sort(
    (a, b) => b.total - a.total || a.value.localeCompare(b.value),
  );
}

export function getInventoryOverview(
  sources: InventorySources,
  access: Access,
  { environment }: { environment?: string | string[] },
): InventoryOverview {
  const resources = inventoryOf(sources, access).filter(({ summary }) =>
    isAmong(environment, summary.environment ?? ''),
  );
  const failures = new Map<string, InventoryOverview['failures'][number]>();
  const troubled = new Set(
    sources.index.clusters.flatMap(cluster =>
      cluster.resources.troubled().map(({ key }) => key),
    ),
  );
  for (const { key: id, summary, trouble } of resources) {
    if (!trouble || !troubled.has(id)) continue;
    const { cluster, offering, namespace, name } = summary;
    const key = `${cluster}:${trouble.key}`;
    const group = failures.get(key) ?? {
      key,
      title: trouble.title,
      actor: trouble.actor,
      count: 0,
      resources: [],
    };
    if (group.count++ < LISTED_PER_FAILURE)
      group.resources.push({ cluster, offering, namespace, name });
    failures.set(key, group);
  }
  return {
    total: resources.length,
    by: {
      health: countBy(resources, 'health'),
      owner: countBy(resources, 'owner'),
      offering: countBy(resources, 'offering'),
      cluster: countBy(resources, 'cluster'),
    },
    failures: [...failures.values()].sort((a, b) => b.count - a.count),
  };
}
