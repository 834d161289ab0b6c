import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import {
  formatPath,
  isJsonObject,
  NO_NAMESPACE,
  parseResourceKey,
  parseYaml,
  type OfferingAddress,
  type PortalClient,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { useT } from '../translation';
import type { Draft } from './draft';

export interface Prefill {
  values: Partial<Draft>;
  /** Whether the spec is that of another resource. */
  copied: boolean;
  /** Why a part of the link was of no use. */
  problems: string[];
}

const entityRef = (ref: string, defaultKind: string) =>
  stringifyEntityRef(
    parseEntityRef(ref, { defaultKind, defaultNamespace: 'default' }),
  );

/** What a link fills in. Its own parameters win over those of the resource that it copies. */
export async function readPrefill(
  search: URLSearchParams,
  address: OfferingAddress,
  client: PortalClient,
  t: ReturnType<typeof useT>,
): Promise<Prefill> {
  async function copyOf(key: string) {
    const params = parseResourceKey(key);
    if (params?.offering !== address.offering)
      throw new Error(t('form.notice.notAKey'));
    const model = await client.getResource({ params });
    const shared = {
      composition: model.composition.name ?? '',
      components: model.components,
      system: model.system ?? '',
    };
    return { params, model, shared };
  }

  const readers: Record<
    string,
    (text: string) => Promise<Partial<Draft>> | Partial<Draft>
  > = {
    async like(key) {
      const { model, shared } = await copyOf(key);
      return {
        ...shared,
        namespace: model.namespace === NO_NAMESPACE ? '' : model.namespace,
        version: model.version,
        spec: model.spec,
      };
    },
    async from(key) {
      const { params, shared } = await copyOf(key);
      const name = search.get('name') ?? params.name;
      const namespace = search.get('namespace') ?? params.namespace;
      const { spec, differences } = await client.compareResource({
        params,
        query: { cluster: address.cluster, namespace, name },
      });
      if (!spec) throw new Error(t('environments.exists', { name }));
      const leftOut = differences
        .filter(({ withheld }) => withheld)
        .map(({ path }) => ({
          field: formatPath(path),
          why: 'notCarried' as const,
        }));
      return { ...shared, spec, leftOut };
    },
    spec(text) {
      const { value, error } = parseYaml(text);
      if (!isJsonObject(value))
        throw new Error(error ?? t('form.notice.notASpec'));
      return { spec: value };
    },
    name: name => ({ name: name.trim() }),
    namespace: namespace => (namespace === NO_NAMESPACE ? {} : { namespace }),
    version: version => ({ version }),
    composition: composition => ({ composition }),
    component: () => ({
      components: search
        .getAll('component')
        .map(ref => entityRef(ref, 'component')),
    }),
    system: ref => ({ system: entityRef(ref, 'system') }),
    expiresAt: expiresAt => ({ expiresAt }),
  };

  const prefill: Prefill = { values: {}, copied: false, problems: [] };
  for (const [parameter, read] of Object.entries(readers)) {
    const text = search.get(parameter);
    try {
      const values = text ? await read(text) : {};
      Object.assign(prefill.values, values);
      if (values.spec) prefill.copied = parameter !== 'spec';
    } catch (error) {
      prefill.problems.push(`${parameter}: ${(error as Error).message}`);
    }
  }
  return prefill;
}
