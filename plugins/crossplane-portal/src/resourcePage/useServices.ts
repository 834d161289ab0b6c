import { parseEntityRef } from '@backstage/catalog-model';
import { useApiHolder } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import type { ResourceSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useQuery } from '@tanstack/react-query';
import { declaredDependents } from '../status/relations';

/** The components that a resource names, and those that name it in the catalog. `isWhole` is false until the catalog has answered. */
export function useServices({ entityRef, components }: ResourceSummary) {
  const catalog = useApiHolder().get(catalogApiRef);
  const { data } = useQuery({
    queryKey: ['dependents', entityRef],
    enabled: !!catalog,
    async queryFn() {
      const entity = await catalog?.getEntityByRef(entityRef);
      return entity
        ? declaredDependents(entity).filter(
            ref => parseEntityRef(ref).kind === 'component',
          )
        : [];
    },
  });
  return {
    services: [...new Set([...components, ...(data ?? [])])],
    isWhole: !!data,
  };
}
