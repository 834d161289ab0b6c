import { z } from 'zod';
import { groupOf, kindKey, type ApiType } from '../model/kinds';
import { stringAt } from '../model/kubeObject';
import type { KubeApi } from './KubeApi';
import { hasStatus, KubeError } from './KubeError';
import { apiPath } from './paths';

const resourceList = z.object({
  resources: z.array(
    z.object({
      name: z.string(),
      kind: z.string(),
      namespaced: z.boolean(),
      categories: z.array(z.string()).optional(),
    }),
  ),
});

async function read(api: KubeApi, path: string) {
  try {
    return (await api.send({ path })).body;
  } catch (error) {
    if (hasStatus(error, 404)) return undefined;
    throw error;
  }
}

async function findIn(
  api: KubeApi,
  apiVersion: string,
  kind: string,
): Promise<ApiType | undefined> {
  const list = await read(api, apiPath(apiVersion));
  const found =
    list &&
    resourceList
      .parse(list)
      .resources.find(
        resource => resource.kind === kind && !resource.name.includes('/'),
      );
  return found
    ? {
        apiVersion,
        kind,
        plural: found.name,
        namespaced: found.namespaced,
        categories: found.categories,
      }
    : undefined;
}

/**
 * Asks the server for a kind's plural and scope, in the given version or else
 * in its group's preferred one. A kind that it does not serve is a 404.
 */
export async function discover(
  api: KubeApi,
  { apiVersion, kind }: { apiVersion: string; kind: string },
): Promise<ApiType> {
  let type = await findIn(api, apiVersion, kind);
  if (!type && groupOf(apiVersion)) {
    const group = await read(api, apiPath(apiVersion).replace(/\/[^/]+$/, ''));
    const preferred = stringAt(group, 'preferredVersion', 'groupVersion');
    if (preferred && preferred !== apiVersion)
      type = await findIn(api, preferred, kind);
  }
  if (!type)
    throw new KubeError(404, {
      message: `The cluster does not serve ${kindKey({ apiVersion, kind })}`,
    });
  return type;
}
