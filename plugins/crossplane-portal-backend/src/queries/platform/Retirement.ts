import type { AuthService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import {
  resourceKey,
  type ResourceSummary,
  type Retirable,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import type { PortalIndex } from '../../index/PortalIndex';
import { objectKey } from '../../model/kinds';
import type { Resource } from '../../model/resource';
import { branchesOf, objectsOf } from '../../model/tree';
import type { HealthHistory } from '../../store/HealthHistory';
import { lookUpEntities } from '../lookUpEntities';
import { referrerFinder } from '../usedBy';
import {
  reasonsToRetire,
  type RetirementFacts,
  type RetirementPeriods,
} from './reasonsToRetire';

/** What a resource's tree says about whether it is in use, and why its Usages may not all be known. */
function treeFactsOf(
  { trees, resources, usages }: Pick<Cluster, 'trees' | 'resources' | 'usages'>,
  summary: ResourceSummary,
  referrersOf: ReturnType<typeof referrerFinder>,
): Pick<RetirementFacts, 'nested' | 'hasUsage' | 'isReferredTo'> & {
  usageProblems: string[];
} {
  const tree = trees.at(summary);
  if (!tree) return { nested: [], usageProblems: [] };
  const refs = branchesOf(tree).map(({ ref }) => ref);
  const inTree = new Set(refs.map(objectKey));
  // A Usage between two of its own parts only orders their deletion.
  const isProtected = refs
    .flatMap(ref => usages.of(ref))
    .some(({ by }) => !by || !inTree.has(objectKey(by)));
  const usageProblems = usages.problemsIn(tree.ref.namespace);
  return {
    nested: objectsOf(tree).flatMap(object => {
      const address = trees.addressOf(object);
      const found = address && resources.get(resourceKey(address))?.summary;
      return found && found.uid !== summary.uid ? found : [];
    }),
    hasUsage: isProtected || (usageProblems.length ? undefined : false),
    isReferredTo: referrersOf(tree).length > 0,
    usageProblems,
  };
}

export interface Assessment {
  items: Retirable['items'];
  /** Why the catalog could not be asked. */
  catalogProblem?: string;
  /** Why some Usages could not be read. */
  usageProblems: string[];
}

interface RetirementOptions extends RetirementPeriods {
  index: PortalIndex;
  catalog: CatalogService;
  auth: AuthService;
  history: HealthHistory;
}

/** Says why resources could go. It never deletes one. */
export class Retirement {
  constructor(private readonly options: RetirementOptions) {}

  async assess(resources: Resource[], now = Date.now()): Promise<Assessment> {
    const { index, history } = this.options;
    const finders = Object.fromEntries(
      index.clusters.map(cluster => [cluster.name, referrerFinder(cluster)]),
    );
    const facts = resources.map(({ summary, owners }) => ({
      summary,
      owners,
      ...treeFactsOf(
        index.cluster(summary.cluster),
        summary,
        finders[summary.cluster],
      ),
    }));
    let catalogProblem: string | undefined;
    const [since, entities] = await Promise.all([
      history.sinceOf(resources.map(({ summary }) => summary)),
      lookUpEntities(
        this.options,
        facts.flatMap(({ summary, nested, owners }) => [
          ...[summary, ...nested].flatMap(member => [
            member.entityRef,
            ...member.components,
          ]),
          ...owners,
        ]),
      ).catch(error => {
        catalogProblem = `Owners and dependents were not checked: ${toError(error).message}`;
        return undefined;
      }),
    ]);
    const items = facts.map(known => {
      const healthSince = since.get(known.summary.uid);
      return {
        ...known.summary,
        healthSince,
        reasons: reasonsToRetire(
          { ...known, entities, healthSince },
          now,
          this.options,
        ),
      };
    });
    const usageProblems = new Set(facts.flatMap(known => known.usageProblems));
    return { items, catalogProblem, usageProblems: [...usageProblems] };
  }
}
