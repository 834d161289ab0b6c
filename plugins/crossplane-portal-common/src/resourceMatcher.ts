/*
 * What a filter of resources means. The backend lists by it, and the browser tells by it whether
 * a change concerns an open list, so the two cannot disagree.
 */

import type { ResourceFilter, ResourceSummary } from './wire';

/** What a filter depends on besides the resource. */
export interface FilterContext {
  /** Whether the caller is one of these owners, or is in one. */
  isMine(owners: string[]): boolean;
  clusterTitle(name: string): string;
}

type Filtered = Omit<ResourceSummary, 'uid'>;

export function isAmong(
  wanted: string | string[] | undefined,
  value: string,
): boolean {
  return (
    wanted === undefined ||
    (Array.isArray(wanted) ? wanted.includes(value) : wanted === value)
  );
}

/** `group:default/team-a` as `team-a`. */
export function shortRef(ref: string): string {
  return ref.replace(/^\w+:(default\/)?/, '');
}

function fullRefs(
  given: string | string[] | undefined,
  defaultKind: string,
): string[] | undefined {
  if (given === undefined) return undefined;
  return [given].flat().map(text => {
    const ref = text.trim().toLowerCase();
    const colon = ref.indexOf(':');
    const kind = colon < 0 ? defaultKind : ref.slice(0, colon);
    const name = ref.slice(colon + 1);
    return `${kind}:${name.includes('/') ? name : `default/${name}`}`;
  });
}

/** Nothing is being provisioned for it, although `health` has no word for that. */
function isClosedRequest({ pullRequest }: Filtered): boolean {
  return pullRequest?.action === 'create' && pullRequest.state === 'closed';
}

/** Whether a filter selects a resource. It says nothing of who may see it. */
export function resourceMatcher(
  filter: ResourceFilter,
  context: FilterContext,
): (resource: Filtered) => boolean {
  const owners = fullRefs(filter.owner, 'group');
  const components = fullRefs(filter.component, 'component');
  const dependsOn = fullRefs(filter.dependsOn, 'resource');
  const words = filter.q?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];

  const isLinked = (resource: Filtered) =>
    (!components && !dependsOn) ||
    !!components?.some(ref => resource.components.includes(ref)) ||
    !!dependsOn?.includes(resource.entityRef);

  function hasWords(resource: Filtered): boolean {
    const shown = [
      resource.name,
      resource.namespace,
      resource.kind,
      resource.offeringTitle,
      context.clusterTitle(resource.cluster),
      shortRef(resource.owner),
    ]
      .join(' ')
      .toLowerCase();
    // Every owner's ref has "group" and "default" in it, so it counts only for a word that is written as a ref.
    return words.every(
      word =>
        shown.includes(word) ||
        (/[:/]./.test(word) && resource.owner.includes(word)),
    );
  }

  return resource =>
    isAmong(filter.namespace, resource.namespace) &&
    isAmong(filter.cluster, resource.cluster) &&
    isAmong(filter.offering, resource.offering) &&
    isAmong(filter.name, resource.name) &&
    isAmong(filter.environment, resource.environment ?? '') &&
    isAmong(filter.health, resource.health) &&
    (filter.health === undefined || !isClosedRequest(resource)) &&
    isAmong(owners, resource.owner) &&
    isLinked(resource) &&
    (filter.readOnly === undefined ||
      filter.readOnly === !!resource.readOnly) &&
    (filter.mustAct === undefined || filter.mustAct === !!resource.mustAct) &&
    (filter.expiresBefore === undefined ||
      Date.parse(resource.expiresAt ?? '') <
        Date.parse(filter.expiresBefore)) &&
    (!filter.mine || context.isMine(resource.owners ?? [resource.owner])) &&
    (!words.length || hasWords(resource));
}
