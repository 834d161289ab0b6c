import type { Config } from '@backstage/config';
import {
  dnsLabel,
  dnsName,
  namespaceName,
  pageLinks,
  type PageLinks,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';

const catalogConfig = z.strictObject({
  clusters: z.array(dnsLabel).optional(),
  namespaces: z.array(namespaceName).optional(),
  offerings: z.array(dnsName).optional(),
  // A value substituted from an environment variable arrives as a string.
  templates: z
    .union([z.boolean(), z.stringbool()], 'Expected true or false')
    .default(true),
});

export interface CatalogConfig extends z.infer<typeof catalogConfig> {
  clusters: string[];
  /** Owns the entities of offerings. */
  owner: string;
  links: PageLinks;
}

export function readConfig(config: Config): CatalogConfig {
  const result = catalogConfig.safeParse(
    config.getOptional('crossplanePortal.catalog') ?? {},
  );
  if (!result.success) {
    const [{ path, message }] = result.error.issues;
    const key = z.core.toDotPath(['crossplanePortal', 'catalog', ...path]);
    throw new Error(`Invalid config at ${key}: ${message}`);
  }
  const clusters =
    result.data.clusters ??
    config
      .getOptionalConfigArray('crossplanePortal.clusters')
      ?.map(cluster => cluster.getString('name'));
  // Starting with no providers would make the catalog delete every entity that they wrote.
  if (!clusters) {
    throw new Error(
      'Missing config at crossplanePortal.catalog.clusters: list the names of the clusters there, since this process has no crossplanePortal.clusters',
    );
  }
  return {
    ...result.data,
    clusters: [...new Set(clusters)],
    owner:
      config.getOptionalString('crossplanePortal.defaultOwner') ??
      config.getOptionalStringArray('crossplanePortal.admins')?.[0] ??
      'group:default/unknown',
    links: pageLinks(config),
  };
}

/** Whether config wants entities for an offering, or for its resources in a namespace. */
export function isSelected(
  { offerings, namespaces }: CatalogConfig,
  { offering, namespace }: { offering: string; namespace?: string },
): boolean {
  return (
    (!offerings || offerings.includes(offering)) &&
    (!namespaces || !namespace || namespaces.includes(namespace))
  );
}
