import { ServiceUnavailableError } from '@backstage/errors';
import type { Retirable } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { targetOf } from '../../access/targets';
import type { PortalIndex } from '../../index/PortalIndex';
import type { Resource } from '../../model/resource';
import type { Listing } from '../listing/Listing';
import { inventoryCsv } from './inventoryCsv';
import type { Retirement } from './Retirement';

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

export async function listRetirable(
  retirement: Retirement,
  inventory: Resource[],
): Promise<Retirable> {
  const { items, gaps } = await retirement.assess(inventory);
  return { items: items.filter(({ reasons }) => reasons.length), gaps };
}

export async function exportInventory(
  retirement: Retirement,
  inventory: Resource[],
): Promise<string> {
  const { items, gaps } = await retirement.assess(inventory);
  // A file has no place to say that its reasons are incomplete.
  if (gaps.length) throw new ServiceUnavailableError(gaps[0].problem);
  return inventoryCsv(items);
}
