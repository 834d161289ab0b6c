import { useRouteRef } from '@backstage/core-plugin-api';
import type {
  OfferingAddress,
  ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useMemo } from 'react';
import { createSearchParams } from 'react-router-dom';
import { rootRouteRef } from '.';

type Search = Record<string, string | string[] | undefined>;

/** Builds the path of each page, wherever the plugin is mounted. */
export function usePaths() {
  const root = useRouteRef(rootRouteRef)().replace(/\/$/, '');
  return useMemo(() => {
    function path(parts: string[], search: Search = {}) {
      const query = createSearchParams(
        Object.entries(search).flatMap(([name, values = []]) =>
          [values].flat().map((value): [string, string] => [name, value]),
        ),
      ).toString();
      const pathname = [root, ...parts.map(encodeURIComponent)].join('/');
      return query ? `${pathname}?${query}` : pathname;
    }
    const resource = (address: ResourceAddress) =>
      path([
        'resources',
        address.cluster,
        address.offering,
        address.namespace,
        address.name,
      ]);
    const fleet = ({ cluster, offering }: OfferingAddress, ...more: string[]) =>
      path(['platform', 'offerings', cluster, offering, ...more]);
    return {
      home: () => root || '/',
      offering: ({ cluster, offering }: OfferingAddress, search?: Search) =>
        path(['offerings', cluster, offering, 'about'], search),
      offerings: (search?: Search) => path(['offerings'], search),
      request: ({ cluster, offering }: OfferingAddress, search?: Search) =>
        path(['offerings', cluster, offering], search),
      resources: (search?: Search) => path(['resources'], search),
      platform: (page?: string, search?: Search) =>
        path(page ? ['platform', page] : ['platform'], search),
      fleet: (address: OfferingAddress) => fleet(address),
      impact: (address: OfferingAddress, id: string) =>
        fleet(address, 'impacts', id),
      rollout: (address: OfferingAddress, id: string) =>
        fleet(address, 'rollouts', id),
      approvals: () => path(['approvals']),
      change: (id: string) => path(['changes', id]),
      resource,
      edit: (address: ResourceAddress) => `${resource(address)}/edit`,
    };
  }, [root]);
}
