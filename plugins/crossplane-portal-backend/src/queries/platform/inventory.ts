import { ServiceUnavailableError } from '@backstage/errors';
import {
  annotations,
  namespacedName,
  type PlatformGap,
  type Retirable,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { targetOf } from '../../access/targets';
import type { PortalIndex } from '../../index/PortalIndex';
import type { Resource } from '../../model/resource';
import type { RetirementMarkStore } from '../../store/RetirementMarkStore';
import type { Listing } from '../listing/Listing';
import { inventoryCsv } from './inventoryCsv';
import { indexGapsIn, type InventoryGap } from './inventoryGaps';
import type { Retirement } from './Retirement';

const NAMED_PER_GAP = 10;

export interface InventorySources {
  index: PortalIndex;
  listing: Listing;
}

/** The resources that the caller may see in the platform view, of every cluster. */
export function inventoryOf(
  { index, listing }: InventorySources,
  access: Access,
): Resource[] {
  const targets = index.clusters.map(({ name }) => ({ cluster: name }));
  access.require(
    'platform',
    targets.find(target => access.can('platform', target)) ?? targets[0],
  );
  return listing
    .rows()
    .filter(row => row.type === 'resource')
    .filter(
      resource =>
        access.can('platform', targetOf(resource)) &&
        access.can('read', targetOf(resource)),
    );
}

type RetirementSources = InventorySources & { retirement: Retirement };

async function assessInventory(sources: RetirementSources, access: Access) {
  // Both are taken in one turn, so the gaps are those of this very list.
  const inventory = inventoryOf(sources, access);
  const gaps: InventoryGap[] = sources.index.clusters
    .filter(({ name }) => access.can('platform', { cluster: name }))
    .flatMap(cluster => indexGapsIn(cluster, access));
  const { usageProblems, ...assessment } =
    await sources.retirement.assess(inventory);
  for (const problem of usageProblems)
    gaps.push({
      subject: 'Usages',
      state: 'failed',
      problem: `Where Usages cannot be read, no resource is called unused. ${problem}`,
    });
  return { ...assessment, gaps };
}

function invalidExpiriesIn(items: Retirable['items']): PlatformGap[] {
  const invalid = items.filter(({ invalidExpiry }) => invalidExpiry);
  if (!invalid.length) return [];
  const named = invalid
    .slice(0, NAMED_PER_GAP)
    .map(item => `${namespacedName(item)} ("${item.invalidExpiry}")`);
  if (invalid.length > named.length)
    named.push(
      `and ${invalid.length - named.length} more, which the export names`,
    );
  return [
    {
      subject: annotations.expiresAt,
      state: 'failed',
      problem: `An expiry that is not a date such as 2030-01-31 has no effect: ${named.join(', ')}.`,
    },
  ];
}

export async function listRetirable(
  sources: RetirementSources & { marks: RetirementMarkStore },
  access: Access,
): Promise<Retirable> {
  const { items, gaps, catalogProblem } = await assessInventory(
    sources,
    access,
  );
  if (catalogProblem)
    gaps.unshift({
      subject: 'the catalog',
      state: 'failed',
      problem: catalogProblem,
    });
  const marksOf = await sources.marks.all(Date.now());
  return {
    items: items
      .filter(({ reasons }) => reasons.length)
      .map(item => {
        const target = targetOf({ summary: item, owners: item.owners ?? [] });
        const allowed = {
          notify: access.can('update', target),
          delete: !item.readOnly && access.can('delete', target),
        };
        return { ...item, ...marksOf(item), allowed };
      }),
    gaps: [
      ...gaps.map(({ subject, state, problem }) => ({
        subject,
        state,
        problem,
      })),
      ...invalidExpiriesIn(items),
    ],
  };
}

export async function exportInventory(
  sources: RetirementSources,
  access: Access,
): Promise<string> {
  const { items, gaps, catalogProblem } = await assessInventory(
    sources,
    access,
  );
  // Without the catalog, the reasons of every row would be wrong.
  if (catalogProblem) throw new ServiceUnavailableError(catalogProblem);
  return inventoryCsv(items, gaps);
}
