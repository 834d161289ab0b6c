import { RELATION_DEPENDENCY_OF, type Entity } from '@backstage/catalog-model';
import type {
  ResourceSummary,
  RetirementReason,
} from '@crossplane-portal/plugin-crossplane-portal-common';

const DAY_MS = 86_400_000;

export interface RetirementFacts {
  summary: ResourceSummary;
  /** The resources that it composed, at any depth. They would go with it. */
  nested: ResourceSummary[];
  owners: string[];
  /** The entities that exist, by ref. Undefined if the catalog could not be asked. */
  entities?: Map<string, Pick<Entity, 'relations'>>;
  /** Whether a Usage from outside its tree protects anything in it. Undefined if that is not known. */
  hasUsage?: boolean;
  /** Whether a resource outside its tree has a reference to anything in it. */
  isReferredTo?: boolean;
  healthSince?: string;
}

export interface RetirementPeriods {
  failingDays: number;
  graceDays: number;
}

export function reasonsToRetire(
  { summary, nested, owners, entities, healthSince, ...use }: RetirementFacts,
  now: number,
  { failingDays, graceDays }: RetirementPeriods,
): RetirementReason[] {
  // It goes with the resource that composed it.
  if (summary.parent || summary.health === 'deleting') return [];
  const isGone = (ref: string) => entities !== undefined && !entities.has(ref);
  const isOlder = (time: string | undefined, days: number) =>
    Date.parse(time ?? '') <= now - days * DAY_MS;

  const members = [summary, ...nested];
  const inTree = new Set(members.map(({ entityRef }) => entityRef));
  const components = members.flatMap(member => member.components);
  const dependents = members
    .flatMap(({ entityRef }) => entities?.get(entityRef)?.relations ?? [])
    .filter(({ type }) => type === RELATION_DEPENDENCY_OF)
    .map(({ targetRef }) => targetRef)
    // A named component has its relation whether or not it exists.
    .filter(ref => !inTree.has(ref) && !components.includes(ref));
  const isAbandoned =
    entities !== undefined &&
    // A part that could not be read may be the one that is in use.
    !summary.incomplete &&
    isOlder(summary.createdAt, graceDays) &&
    components.every(isGone) &&
    !use.isReferredTo &&
    !dependents.length;

  const applies: Record<RetirementReason, boolean> = {
    'owner-gone': owners.length > 0 && owners.every(isGone),
    'component-gone': isAbandoned && components.length > 0,
    unused: isAbandoned && !components.length && use.hasUsage === false,
    failing: summary.health === 'failing' && isOlder(healthSince, failingDays),
    expired: isOlder(summary.expiresAt, 0),
  };
  return (Object.keys(applies) as RetirementReason[]).filter(
    reason => applies[reason],
  );
}
