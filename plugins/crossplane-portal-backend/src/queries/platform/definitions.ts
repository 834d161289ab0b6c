/*
 * The managed kinds that providers define: which are active, which policy
 * activates them, and which nothing uses.
 */
import { matchesGlob } from 'node:path/posix';
import {
  toYaml,
  valueAt,
  type Platform,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { KubeApi } from '../../kube/KubeApi';
import { pathOf } from '../../kube/paths';
import { groupOf, kindKey, type ApiType } from '../../model/kinds';
import { arrayAt, stringAt } from '../../model/kubeObject';
import {
  clusterType,
  readSection,
  type PlatformReader,
} from './PlatformReader';
import { reliesOnKind, type Reliance } from './reliance';
import { definitionName } from './servedKinds';

const API = 'apiextensions.crossplane.io/v1alpha1';
const DEFINITIONS = clusterType(API, 'ManagedResourceDefinition');
const POLICIES = clusterType(API, 'ManagedResourceActivationPolicy');

/** As a table, which has each definition's state and none of its schema. */
async function listStates(
  api: KubeApi,
): Promise<{ name: string; state?: string }[]> {
  const states = [];
  const headers = { Accept: 'application/json;as=Table;g=meta.k8s.io;v=v1' };
  let next: string | undefined;
  do {
    const { body } = await api.send({
      path: pathOf(DEFINITIONS),
      headers,
      query: { includeObject: 'None', limit: '500', continue: next },
    });
    const column = arrayAt(body, 'columnDefinitions').findIndex(
      definition => stringAt(definition, 'name') === 'STATE',
    );
    for (const row of arrayAt(body, 'rows'))
      states.push({
        name: String(valueAt(row, ['cells', 0])),
        state: stringAt(row, 'cells', column),
      });
    next = stringAt(body, 'metadata', 'continue');
  } while (next);
  return states;
}

/**
 * A provider records each managed resource that it handles in a ProviderConfigUsage.
 * So one list per provider finds the kinds in use, also by resources that belong to no XR.
 */
async function readProviderUse(reader: PlatformReader, served: ApiType[]) {
  const lists = await Promise.all(
    served
      .filter(({ kind }) => kind.endsWith('ProviderConfigUsage'))
      .map(async type => ({
        group: groupOf(type.apiVersion),
        ...(await reader.list(type, ({ json }) =>
          kindKey({
            apiVersion: stringAt(json, 'resourceRef', 'apiVersion') ?? '',
            kind: stringAt(json, 'resourceRef', 'kind') ?? '',
          }),
        )),
      })),
  );
  return {
    kinds: new Set(lists.flatMap(({ items }) => items)),
    unreadGroups: lists
      .filter(({ gaps }) => gaps.length)
      .map(({ group }) => group),
    gaps: lists.flatMap(({ gaps }) => gaps),
  };
}

function policyFor(names: string[]): string {
  return toYaml({
    apiVersion: API,
    kind: POLICIES.kind,
    metadata: { name: 'in-use' },
    spec: { activate: names },
  });
}

/** `reliances` is undefined where the Compositions could not be read, and no kind can then be called unused. */
export async function readDefinitions(
  reader: PlatformReader,
  served: ApiType[],
  reliances: Reliance[] | undefined,
): Promise<Pick<Platform, 'definitions' | 'policies' | 'narrowerPolicy'>> {
  const [states, policies, providerUse] = await Promise.all([
    readSection(kindKey(DEFINITIONS), () => listStates(reader.api)),
    reader.list(POLICIES, ({ metadata, json }) => ({
      name: metadata.name,
      activate: arrayAt(json, 'spec', 'activate').map(String),
    })),
    readProviderUse(reader, served),
  ]);
  const managed = new Map(
    served
      .filter(({ categories }) => categories?.includes('managed'))
      .map(type => [definitionName(type), type]),
  );
  const defined = new Map(states.items.map(({ name, state }) => [name, state]));
  // Most patterns are plain names, and compiling a glob for each of those would be slow.
  const matches = (name: string, pattern: string) =>
    /[*?[]/.test(pattern) ? matchesGlob(name, pattern) : name === pattern;

  function useOf(name: string, type: ApiType | undefined) {
    if (
      type &&
      (providerUse.kinds.has(kindKey(type)) ||
        reliances?.some(reliance => reliesOnKind(reliance, type)))
    )
      return 'used' as const;
    return !type ||
      !reliances ||
      providerUse.unreadGroups.some(group => name.endsWith(`.${group}`))
      ? ('unknown' as const)
      : ('unused' as const);
  }

  const items = [...new Set([...defined.keys(), ...managed.keys()])]
    .sort()
    .map(name => {
      const type = managed.get(name);
      const active = defined.get(name) === 'Active' || type !== undefined;
      const matching = defined.has(name)
        ? policies.items.filter(({ activate }) =>
            activate.some(pattern => matches(name, pattern)),
          )
        : [];
      return {
        name,
        kind: type?.kind,
        active,
        policies: matching.map(policy => policy.name),
        use: active ? useOf(name, type) : ('unused' as const),
      };
    });
  const activated = items.filter(
    ({ name, active }) => active && defined.has(name),
  );
  const kept = activated
    .filter(({ use }) => use !== 'unused')
    .map(({ name }) => name);

  return {
    definitions: { items, gaps: [...states.gaps, ...providerUse.gaps] },
    policies: {
      ...policies,
      items: policies.items.map(policy => ({
        ...policy,
        matches: items.filter(item => item.policies.includes(policy.name))
          .length,
      })),
    },
    // A policy must name at least one kind.
    narrowerPolicy:
      kept.length && kept.length < activated.length
        ? policyFor(kept)
        : undefined,
  };
}
