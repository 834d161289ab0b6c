import {
  valueAt,
  type Condition,
  type Platform,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ApiType } from '../../model/kinds';
import {
  arrayAt,
  conditionsOf,
  findCondition,
  objectAt,
  stringAt,
  type KubeObject,
} from '../../model/kubeObject';
import {
  redactSpec,
  scrubAll,
  scrubberOf,
  secretValuesIn,
} from '../../model/redaction';
import { clusterType, type PlatformReader } from './PlatformReader';

type Operation = Platform['operations']['items'][number];

function outcomeOf(
  conditions: Condition[],
): Pick<Operation, 'outcome' | 'message'> {
  const main = ['Succeeded', 'Scheduling', 'Watching']
    .map(type => findCondition(conditions, type))
    .find(Boolean);
  const trouble = conditions.find(({ status }) => status === 'False');
  const message =
    (main?.status === 'False' && main.message) || trouble?.message;
  if (trouble?.reason?.endsWith('Paused')) return { outcome: 'paused' };
  if (!main) return { outcome: trouble ? 'failed' : 'pending', message };
  const good = main.type === 'Succeeded' ? 'succeeded' : 'active';
  return {
    outcome: ({ True: good, False: 'failed', Unknown: 'running' } as const)[
      main.status
    ],
    message,
  };
}

function readOperation(
  { metadata, json }: KubeObject,
  { kind }: ApiType,
): Operation {
  const scrub = scrubberOf(secretValuesIn(objectAt(json, 'spec')));
  const outputs = arrayAt(json, 'status', 'pipeline').map(step => ({
    step: stringAt(step, 'step') ?? '',
    output: redactSpec(objectAt(step, 'output')),
  }));
  return {
    kind,
    name: metadata.name,
    createdAt: metadata.creationTimestamp,
    ...scrubAll({ ...outcomeOf(conditionsOf(json)), outputs }, scrub),
    trigger:
      stringAt(json, 'spec', 'schedule') ??
      stringAt(json, 'spec', 'watch', 'kind'),
    startedBy:
      metadata.labels?.['ops.crossplane.io/cronoperation'] ??
      metadata.labels?.['ops.crossplane.io/watchoperation'],
    lastRun: stringAt(json, 'status', 'lastScheduleTime'),
    lastSuccess: stringAt(json, 'status', 'lastSuccessfulTime'),
    failures: Number(valueAt(json, ['status', 'failures'])) || 0,
  };
}

export async function readOperations(
  reader: PlatformReader,
): Promise<Platform['operations']> {
  const types = ['CronOperation', 'WatchOperation', 'Operation'].map(kind =>
    clusterType('ops.crossplane.io/v1alpha1', kind),
  );
  const { items, gaps } = await reader.listAll(types, readOperation);
  return {
    items: items.sort((a, b) => b.createdAt.localeCompare(a.createdAt)),
    gaps,
  };
}
