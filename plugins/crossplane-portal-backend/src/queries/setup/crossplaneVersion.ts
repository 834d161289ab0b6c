import type { KubeApi } from '../../kube/KubeApi';
import { hasStatus } from '../../kube/KubeError';
import type { ApiType } from '../../model/kinds';
import { arrayAt, stringAt } from '../../model/kubeObject';

const DEPLOYMENTS: ApiType = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  plural: 'deployments',
  namespaced: true,
};

/** Crossplane reports its version nowhere but in a label that its Helm chart sets. */
async function labelledVersion(api: KubeApi): Promise<string | undefined> {
  let version: string | undefined;
  try {
    await api.list(
      DEPLOYMENTS,
      { fieldSelector: 'metadata.name=crossplane', metadataOnly: true },
      ({ metadata }) => {
        version ??= metadata.labels?.['app.kubernetes.io/version'];
      },
    );
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
  }
  return version;
}

/** The exact version where it can be read, or else `1.x` or `2.x`. Undefined if Crossplane is not installed. */
export async function crossplaneVersion(
  api: KubeApi,
): Promise<string | undefined> {
  try {
    const { body } = await api.send({
      path: '/apis/apiextensions.crossplane.io',
    });
    const v2 = arrayAt(body, 'versions').some(
      served => stringAt(served, 'version') === 'v2',
    );
    return (await labelledVersion(api)) ?? (v2 ? '2.x' : '1.x');
  } catch (error) {
    if (hasStatus(error, 404)) return undefined;
    throw error;
  }
}
