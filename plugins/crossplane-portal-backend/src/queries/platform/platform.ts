import type { Platform } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { PortalIndex } from '../../index/PortalIndex';
import { groupOf } from '../../model/kinds';
import { CLUSTER_USAGES, readUsage, USAGES } from '../../model/usage';
import { readDefinitions } from './definitions';
import { readOperations } from './operations';
import { readPackages, readProviderConfigs } from './packages';
import { PlatformReader, readSection, type Section } from './PlatformReader';
import { readPipelines, reliancesOf } from './reliance';
import { servedKinds } from './servedKinds';

/** A section is only as complete as what it was worked out from. */
function builtOn<Item>(
  section: Section<Item>,
  ...sources: Section<unknown>[]
): Section<Item> {
  return {
    ...section,
    gaps: [...section.gaps, ...sources.flatMap(({ gaps }) => gaps)],
  };
}

export async function getPlatform(
  index: PortalIndex,
  access: Access,
  clusterName: string,
): Promise<Platform> {
  const reader = new PlatformReader(index, access, clusterName);
  const { cluster } = reader;
  const [served, pipelines] = await Promise.all([
    readSection('aggregated discovery', () => servedKinds(reader.api)),
    readPipelines(reader),
  ]);
  const reliances = reliancesOf(cluster, pipelines.items);
  const legacyUsages = served.items.filter(
    type =>
      type.kind === 'Usage' &&
      groupOf(type.apiVersion) === 'apiextensions.crossplane.io',
  );
  const visible = reliances.filter(({ offering }) =>
    access.can('list', { cluster: cluster.name, offering }),
  );

  const [packages, providerConfigs, managed, operations, usages] =
    await Promise.all([
      readPackages(reader, visible),
      readProviderConfigs(reader, served.items),
      readDefinitions(
        reader,
        served.items,
        pipelines.gaps.length || !cluster.reachability.status.offerings
          ? undefined
          : reliances,
      ),
      readOperations(reader),
      reader.listAll(
        [USAGES, CLUSTER_USAGES, ...legacyUsages],
        (object, type) => {
          const { type: _, ...usage } = readUsage(object, type);
          return usage;
        },
      ),
    ]);
  return {
    ...managed,
    definitions: builtOn(managed.definitions, served, pipelines),
    packages: builtOn(packages, pipelines),
    providerConfigs: builtOn(providerConfigs, served),
    operations,
    usages,
  };
}
