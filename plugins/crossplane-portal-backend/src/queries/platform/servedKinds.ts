import { z } from 'zod';
import type { KubeApi } from '../../kube/KubeApi';
import { groupOf, type ApiType } from '../../model/kinds';

const discoveryList = z.object({
  items: z.array(
    z.object({
      metadata: z.object({ name: z.string() }),
      versions: z.array(
        z.object({
          version: z.string(),
          resources: z
            .array(
              z.object({
                resource: z.string(),
                responseKind: z.object({ kind: z.string() }).nullish(),
                scope: z.string(),
                categories: z.array(z.string()).optional(),
              }),
            )
            .default([]),
        }),
      ),
    }),
  ),
});

const ACCEPT = ['v2', 'v2beta1']
  .map(
    version =>
      `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`,
  )
  .join(',');

/** `plural.group`, as its definition is named. */
export function definitionName(type: ApiType): string {
  return `${type.plural}.${groupOf(type.apiVersion)}`;
}

/** Every kind outside the core group, in its preferred version, from one request that carries no schemas. */
export async function servedKinds(api: KubeApi): Promise<ApiType[]> {
  const { body } = await api.send({
    path: '/apis',
    headers: { Accept: ACCEPT },
  });
  const types = new Map<string, ApiType>();
  for (const { metadata, versions } of discoveryList.parse(body).items) {
    for (const { version, resources } of versions) {
      for (const {
        resource: plural,
        responseKind,
        scope,
        categories,
      } of resources) {
        const type = {
          apiVersion: `${metadata.name}/${version}`,
          kind: responseKind?.kind ?? '',
          plural,
          namespaced: scope === 'Namespaced',
          categories,
        };
        if (!types.has(definitionName(type)))
          types.set(definitionName(type), type);
      }
    }
  }
  return [...types.values()];
}
