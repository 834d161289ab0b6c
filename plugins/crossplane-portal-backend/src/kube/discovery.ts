import { z } from 'zod';
import { groupOf, kindKey, type ApiType } from '../model/kinds';
import { arrayAt, stringAt } from '../model/kubeObject';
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

/** The versions of a group, the preferred one first. */
async function versionsBeside(
  api: KubeApi,
  apiVersion: string,
): Promise<string[]> {
  if (!groupOf(apiVersion)) return ['v1'];
  const group = await read(api, apiPath(apiVersion).replace(/\/[^/]+$/, ''));
  return arrayAt(group, 'versions').flatMap(
    version => stringAt(version, 'groupVersion') ?? [],
  );
}

/**
 * Asks the server for a kind's plural and scope, in the given version or else
 * in any other: all share one watch, so one wrong reference must not decide for
 * them. A kind that it does not serve is a 404.
 */
export async function discover(
  api: KubeApi,
  { apiVersion, kind }: { apiVersion: string; kind: string },
): Promise<ApiType> {
  let type = await findIn(api, apiVersion, kind);
  for (const other of type ? [] : await versionsBeside(api, apiVersion)) {
    if (other !== apiVersion) type ??= await findIn(api, other, kind);
  }
  if (!type)
    throw new KubeError(404, {
      message: `The cluster does not serve ${kindKey({ apiVersion, kind })}`,
    });
  return type;
}
