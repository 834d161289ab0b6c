/* The three-way merge of what an edit says beside the spec: components, system and expiry. */
import {
  sameValue,
  type FieldPath,
  type ResourceLinks,
  type UpdateRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { normalizeRef } from './entityRefs';

type Wanted = Pick<UpdateRequest, keyof ResourceLinks>;

/** In one spelling, with the components as a set. */
function comparable(links: Wanted) {
  const { components = [], system, expiresAt, onExpiry } = links;
  const refs = components.map(ref => normalizeRef(ref, 'component') ?? ref);
  return {
    components: [...new Set(refs)].sort(),
    system: system ? (normalizeRef(system, 'system') ?? system) : null,
    expiresAt: expiresAt ?? null,
    onExpiry: onExpiry ?? null,
  };
}

/** What is left to write, and where the two sides disagree. Without a base, all that is wanted is written. */
export function mergeLinks(sides: {
  base: ResourceLinks | undefined;
  wanted: Wanted;
  live: ResourceLinks;
}): { links: Wanted; conflicts: FieldPath[] } {
  const { components, system, expiresAt, onExpiry } = sides.wanted;
  const links = { components, system, expiresAt, onExpiry };
  const conflicts: FieldPath[] = [];
  const [base, wanted, live] = [
    sides.base ?? sides.live,
    links,
    sides.live,
  ].map(comparable);
  for (const field of Object.keys(links) as (keyof Wanted)[]) {
    if (links[field] === undefined || sameValue(base[field], live[field]))
      continue;
    links[field] = undefined;
    if (![base, live].some(side => sameValue(side[field], wanted[field])))
      conflicts.push([field]);
  }
  return { links, conflicts };
}
