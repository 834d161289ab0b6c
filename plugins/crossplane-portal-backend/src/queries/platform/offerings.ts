import type {
  PlatformOfferings,
  XrdAdvice,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { isShownTo } from '../../access/publishing';
import type { Cluster } from '../../index/Cluster';
import type { Definitions } from '../../index/Definitions';
import { unmetNeedOf, type Installed } from '../../model/offering/needs';
import { withoutEffect } from '../../model/offering/schemaAdvice';
import { adviceOn } from '../../model/offering/xrdAdvice';
import type { Resource } from '../../model/resource';
import type { Xrd } from '../../model/xrd';
import { costAdviceOn } from '../cost/advice';
import { hasPriceList } from '../cost/priceList';
import { priceResources, type CostSources } from '../cost/totals';
import { inventoryOf } from './inventory';
import { clusterType, PlatformReader } from './PlatformReader';
import { readPipelines, type CompositionPipeline } from './reliance';

export const xrdTypeOf = ({ definitions }: Pick<Cluster, 'definitions'>) =>
  definitions.xrds.type ??
  clusterType('apiextensions.crossplane.io/v1', 'CompositeResourceDefinition');

export const visibleXrds = (
  { name: cluster, definitions }: Pick<Cluster, 'name' | 'definitions'>,
  access: Access,
) =>
  definitions.xrds
    .values()
    .filter(
      ({ summary }) =>
        isShownTo(access, summary) &&
        access.can('list', { cluster, offering: summary.name }),
    );

export function compositionAdviceOn(
  definitions: Definitions,
  xrd: Xrd,
  installed: Installed,
): XrdAdvice[] {
  const compositions = definitions.compositionsOf(xrd);
  if (
    !compositions.length &&
    definitions.compositions.status.state === 'synced'
  )
    return [
      {
        code: 'no-composition',
        message:
          'It has no Composition, so nothing requested from it can become ready.',
      },
    ];
  return compositions.flatMap(({ name, needs }) => {
    const problem = unmetNeedOf(needs, installed);
    return problem
      ? withoutEffect(`The form disables the Composition ${name}. ${problem}`)
      : [];
  });
}

function describe(
  cluster: Pick<Cluster, 'name' | 'definitions' | 'trees' | 'offerings'>,
  xrd: Xrd,
  resources: Resource[],
  pipelines: CompositionPipeline[],
  advice: XrdAdvice[],
): PlatformOfferings['items'][number] {
  const { definitions } = cluster;
  const { name, title, versions, version } = xrd.summary;
  const users = resources.flatMap(({ summary }) => {
    const tree = cluster.trees.at(summary);
    // It is a claim's XR that is composed.
    const composed =
      tree?.object.role === 'claim' ? tree.children[0]?.object : tree?.object;
    return composed?.composition ? [{ ...composed.composition, summary }] : [];
  });
  const roles = new Map([
    [xrd.defaultComposition, 'default'],
    [xrd.enforcedComposition, 'enforced'],
  ] as const);
  const compositions = definitions.compositionsOf(xrd).map(composition => ({
    name: composition.name,
    role: roles.get(composition.name),
    resources: users.filter(user => user.name === composition.name).length,
    steps:
      pipelines.find(pipeline => pipeline.composition === composition.name)
        ?.steps ?? [],
    revisions: definitions
      .revisionsOf(composition.name)
      .map(({ name: id, revision }) => ({
        name: id,
        revision,
        resources: users.filter(user => user.revision === id).length,
      })),
  }));
  const newest = new Map(
    compositions.map(composition => [
      composition.name,
      composition.revisions[0]?.name,
    ]),
  );

  return {
    name,
    title,
    draft: xrd.summary.draft,
    problem: cluster.offerings.get(name)?.problem,
    resources: cluster.offerings.synced.has(name)
      ? resources.length
      : undefined,
    versions: versions.map(served => ({
      name: served.name,
      deprecated: served.deprecated,
      referenceable: served.name === version,
    })),
    compositions,
    pinnedToOld: users.flatMap(
      ({ name: composition, revision, pinned, summary }) =>
        pinned && revision && revision !== (newest.get(composition) ?? revision)
          ? [
              {
                cluster: cluster.name,
                offering: name,
                namespace: summary.namespace,
                name: summary.name,
                revision,
              },
            ]
          : [],
    ),
    advice,
  };
}

export async function listPlatformOfferings(
  sources: CostSources,
  access: Access,
  clusterName: string,
): Promise<PlatformOfferings> {
  const reader = new PlatformReader(sources.index, access, clusterName);
  const { cluster } = reader;
  const withPriceList = cluster.definitions.xrds
    .values()
    .filter(xrd => hasPriceList(cluster.definitions, xrd))
    .map(({ summary }) => summary.name);
  const visible = visibleXrds(cluster, access);
  const [installed, xrds, pipelines, priced] = await Promise.all([
    cluster.installations.read(),
    // The index keeps only what Crossplane keeps of a schema, and the advice is about the rest.
    reader.list(xrdTypeOf(cluster), ({ metadata, json }) => ({
      name: metadata.name,
      advice: adviceOn(json, visible),
    })),
    readPipelines(reader),
    priceResources(sources, access, {
      cluster: cluster.name,
      offering: withPriceList,
    }),
  ]);
  const inventory = inventoryOf(sources, access).filter(
    ({ summary }) => summary.cluster === cluster.name,
  );

  const items = xrds.items.flatMap(({ name, advice }) => {
    const xrd = visible.find(({ summary }) => summary.name === name);
    const target = { cluster: cluster.name, offering: name };
    if (!xrd || !access.can('platform', target)) return [];
    return [
      describe(
        cluster,
        xrd,
        inventory.filter(({ summary }) => summary.offering === name),
        pipelines.items,
        [
          ...compositionAdviceOn(cluster.definitions, xrd, installed),
          ...costAdviceOn(
            cluster.definitions,
            xrd,
            priced.resources.filter(({ summary }) => summary.offering === name),
          ),
          ...advice,
        ],
      ),
    ];
  });
  items.sort((a, b) => a.title.localeCompare(b.title));
  return { items, gaps: [...xrds.gaps, ...pipelines.gaps] };
}
