import { toError } from '@backstage/errors';
import {
  NO_NAMESPACE,
  type PlatformGap,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { apiFor } from '../../access/impersonation';
import { targetIn } from '../../access/targets';
import type { Cluster } from '../../index/Cluster';
import type { PortalIndex } from '../../index/PortalIndex';
import type { KubeApi } from '../../kube/KubeApi';
import { hasStatus, UnreachableError } from '../../kube/KubeError';
import { kindKey, type ApiType } from '../../model/kinds';
import type { KubeObject } from '../../model/kubeObject';

export interface Section<Item> {
  items: Item[];
  gaps: PlatformGap[];
}

export function clusterType(apiVersion: string, kind: string): ApiType {
  return {
    apiVersion,
    kind,
    plural: `${kind.toLowerCase().replace(/y$/, 'ie')}s`,
    namespaced: false,
  };
}

export function joinSections<Item>(sections: Section<Item>[]): Section<Item> {
  return {
    items: sections.flatMap(({ items }) => items),
    gaps: sections.flatMap(({ gaps }) => gaps),
  };
}

/** Turns a refusal or a missing API into a gap. A cluster that is out of reach fails the whole view. */
export async function readSection<Item>(
  subject: string,
  read: () => Promise<Item[]>,
): Promise<Section<Item>> {
  try {
    return { items: await read(), gaps: [] };
  } catch (error) {
    if (error instanceof UnreachableError) throw error;
    let gap: Omit<PlatformGap, 'subject'> = {
      state: 'failed',
      problem: toError(error).message,
    };
    if (hasStatus(error, 403))
      gap = { state: 'forbidden', problem: error.advice };
    if (hasStatus(error, 404))
      gap = { state: 'absent', problem: `This cluster has no ${subject} API.` };
    return { items: [], gaps: [{ subject, ...gap }] };
  }
}

/** Reads one cluster for a caller of the platform view. Few open it, so it reads on request and keeps nothing. */
export class PlatformReader {
  readonly cluster: Cluster;
  readonly api: KubeApi;

  constructor(
    index: PortalIndex,
    private readonly access: Access,
    clusterName: string,
  ) {
    access.require('platform', { cluster: clusterName });
    this.cluster = index.cluster(clusterName);
    this.api = apiFor(this.cluster, access.caller);
  }

  /** Where to list a kind: everywhere at once, or in each namespace that the portal serves. */
  namespacesOf(type: ApiType): (string | undefined)[] {
    return (
      (type.namespaced &&
        this.cluster.config.namespaces?.filter(
          name => name !== NO_NAMESPACE,
        )) || [undefined]
    );
  }

  /** A restriction or a policy may keep some namespaces from a viewer. */
  maySee({ metadata: { namespace } }: KubeObject): boolean {
    const { access } = this;
    const target = namespace && targetIn(this.cluster, undefined, namespace);
    return (
      !target || (access.can('platform', target) && access.can('list', target))
    );
  }

  async list<Item>(
    type: ApiType,
    project: (object: KubeObject, type: ApiType) => Item,
  ): Promise<Section<Item>> {
    const read = (namespace?: string) =>
      readSection(kindKey(type), async () => {
        const items: Item[] = [];
        await this.api.list(
          type,
          { namespace, pageSize: 100 },
          object => this.maySee(object) && items.push(project(object, type)),
        );
        return items;
      });
    return joinSections(await Promise.all(this.namespacesOf(type).map(read)));
  }

  async listAll<Item>(
    types: ApiType[],
    project: (object: KubeObject, type: ApiType) => Item,
  ): Promise<Section<Item>> {
    return joinSections(
      await Promise.all(types.map(type => this.list(type, project))),
    );
  }
}
