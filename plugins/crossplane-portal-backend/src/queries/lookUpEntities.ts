import type { AuthService } from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';

const REFS_PER_QUERY = 500;

export interface EntitySources {
  catalog: CatalogService;
  auth: AuthService;
}

/** Those that the catalog has, by ref. It asks as the portal itself, since an entity that is hidden from the caller is still there. */
export async function lookUpEntities(
  { catalog, auth }: EntitySources,
  given: string[],
): Promise<Map<string, Entity>> {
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
