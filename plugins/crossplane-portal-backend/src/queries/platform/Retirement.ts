import type { AuthService } from '@backstage/backend-plugin-api';
import { RELATION_DEPENDENCY_OF, type Entity } from '@backstage/catalog-model';
import { toError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type {
  PlatformGap,
  ResourceSummary,
  Retirable,
  RetirementReason,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalIndex } from '../../index/PortalIndex';
import type { Resource } from '../../model/resource';
import type { HealthHistory } from '../../store/HealthHistory';

const DAY_MS = 86_400_000;
const REFS_PER_QUERY = 500;

export interface RetirementFacts {
  summary: ResourceSummary;
  owners: string[];
  /** The entities that exist, by ref. Undefined if the catalog could not be asked. */
  entities?: Map<string, Pick<Entity, 'relations'>>;
  hasUsage: boolean;
  healthSince?: string;
}

export function reasonsToRetire(
  { summary, owners, entities, hasUsage, healthSince }: RetirementFacts,
  now: number,
  failingDays: number,
): RetirementReason[] {
  // It goes with the resource that composed it.
  if (summary.parent || summary.health === 'deleting') return [];
  const isGone = (ref: string) => entities !== undefined && !entities.has(ref);
  const dependents =
    entities
      ?.get(summary.entityRef)
      ?.relations?.filter(({ type }) => type === RELATION_DEPENDENCY_OF) ?? [];
  const applies: Record<RetirementReason, boolean> = {
    'owner-gone': owners.length > 0 && owners.every(isGone),
    'component-gone': summary.components.some(isGone),
    unused:
      entities !== undefined &&
      !summary.components.length &&
      !dependents.length &&
      !hasUsage,
    failing:
      summary.health === 'failing' &&
      Date.parse(healthSince ?? '') <= now - failingDays * DAY_MS,
    expired: Date.parse(summary.expiresAt ?? '') <= now,
  };
  return (Object.keys(applies) as RetirementReason[]).filter(
    reason => applies[reason],
  );
}

interface RetirementOptions {
  index: PortalIndex;
  catalog: CatalogService;
  auth: AuthService;
  history: HealthHistory;
  failingDays: number;
}

/** Says why resources could go. It never deletes one. */
export class Retirement {
  constructor(private readonly options: RetirementOptions) {}

  async assess(resources: Resource[], now = Date.now()): Promise<Retirable> {
    const { index, history, failingDays } = this.options;
    const gaps: PlatformGap[] = [];
    const [since, entities] = await Promise.all([
      history.sinceOf(resources.map(({ summary }) => summary)),
      this.#lookUp(
        resources.flatMap(({ summary, owners }) => [
          summary.entityRef,
          ...summary.components,
          ...owners,
        ]),
      ).catch(error => {
        gaps.push({
          subject: 'the catalog',
          state: 'failed',
          problem: `Owners and dependents were not checked: ${toError(error).message}`,
        });
        return undefined;
      }),
    ]);
    const items = resources.map(({ summary, owners }) => {
      const { trees, usages } = index.cluster(summary.cluster);
      const tree = trees.at(summary);
      const healthSince = since.get(summary.uid);
      const hasUsage = tree !== undefined && usages.of(tree.ref).length > 0;
      return {
        ...summary,
        healthSince,
        reasons: reasonsToRetire(
          { summary, owners, entities, hasUsage, healthSince },
          now,
          failingDays,
        ),
      };
    });
    return { items, gaps };
  }

  /** As the portal itself, since an entity that is hidden from the caller has not left the catalog. */
  async #lookUp(given: string[]): Promise<RetirementFacts['entities']> {
    const { catalog, auth } = this.options;
    const credentials = await auth.getOwnServiceCredentials();
    const refs = [...new Set(given)];
    const found = new Map<string, Entity>();
    for (let at = 0; at < refs.length; at += REFS_PER_QUERY) {
      const entityRefs = refs.slice(at, at + REFS_PER_QUERY);
      const { items } = await catalog.getEntitiesByRefs(
        { entityRefs, fields: ['kind', 'relations'] },
        { credentials },
      );
      items.forEach((entity, i) => entity && found.set(entityRefs[i], entity));
    }
    return found;
  }
}
