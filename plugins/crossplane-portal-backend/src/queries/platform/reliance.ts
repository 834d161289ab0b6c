/*
 * Which functions, providers and kinds each offering relies on. A Composition's
 * input can be in any language, so this goes by the words in it and errs
 * towards "in use".
 */
import type { JsonValue } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import { groupOf, kindKey, type ApiType } from '../../model/kinds';
import {
  arrayAt,
  objectAt,
  stringAt,
  type KubeObject,
} from '../../model/kubeObject';
import {
  clusterType,
  type PlatformReader,
  type Section,
} from './PlatformReader';

export interface CompositionPipeline {
  composition: string;
  steps: { step: string; function: string }[];
  /** The API groups and the capitalised words in its steps' inputs, which can be in any language. */
  words: Set<string>;
}

function textOf(value: JsonValue): string {
  if (typeof value === 'string') return value;
  return typeof value === 'object' && value
    ? Object.values(value).map(textOf).join(' ')
    : '';
}

function readPipeline({ metadata, json }: KubeObject): CompositionPipeline {
  return {
    composition: metadata.name,
    steps: arrayAt(json, 'spec', 'pipeline').map(step => ({
      step: stringAt(step, 'step') ?? '',
      function: stringAt(step, 'functionRef', 'name') ?? '',
    })),
    words: new Set(
      textOf(objectAt(json, 'spec')).match(
        /[a-z0-9][a-z0-9.-]{0,252}(?=\/v\d)|\b[A-Z]\w*/g,
      ),
    ),
  };
}

export function readPipelines(
  reader: PlatformReader,
): Promise<Section<CompositionPipeline>> {
  return reader.list(
    clusterType('apiextensions.crossplane.io/v1', 'Composition'),
    readPipeline,
  );
}

/** What one offering relies on, going by its Compositions' text and by what its resources have composed. */
export interface Reliance {
  offering: string;
  pipelines: CompositionPipeline[];
  /** As `Kind.group`. */
  composedKinds: string[];
}

export function reliancesOf(
  cluster: Pick<Cluster, 'definitions' | 'resources'>,
  pipelines: CompositionPipeline[],
): Reliance[] {
  const composed = cluster.resources.kindsByOffering();
  return cluster.definitions.xrds.values().map(xrd => {
    const names = cluster.definitions
      .compositionsOf(xrd)
      .map(({ name }) => name);
    const offering = xrd.summary.name;
    return {
      offering,
      pipelines: pipelines.filter(({ composition }) =>
        names.includes(composition),
      ),
      composedKinds: [...(composed.get(offering) ?? [])],
    };
  });
}

export function reliesOnGroup(
  { pipelines, composedKinds }: Reliance,
  group: string,
): boolean {
  return (
    composedKinds.some(kind => kind.replace(/^\w+\./, '') === group) ||
    pipelines.some(({ words }) => words.has(group))
  );
}

export function reliesOnKind(
  { pipelines, composedKinds }: Reliance,
  type: ApiType,
): boolean {
  return (
    composedKinds.includes(kindKey(type)) ||
    pipelines.some(
      ({ words }) =>
        words.has(groupOf(type.apiVersion)) && words.has(type.kind),
    )
  );
}
