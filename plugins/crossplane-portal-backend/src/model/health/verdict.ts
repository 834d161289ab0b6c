/*
 * Judges one object by its family's convention. health.ts then makes one word
 * of the verdicts in a tree.
 */
import type {
  JsonObject,
  NodeState,
  TreeNode,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { groupOf } from '../kinds';
import { conditionsOf, objectAt, stringAt } from '../kubeObject';
import { ack } from './conventions/ack';
import { argo } from './conventions/argo';
import { azureServiceOperator } from './conventions/azureServiceOperator';
import { cloudNativePg } from './conventions/cloudNativePg';
import { configConnector } from './conventions/configConnector';
import type {
  Convention,
  ObjectToJudge,
  Reading,
} from './conventions/Convention';
import { crossplane } from './conventions/crossplane';
import { dataServices } from './conventions/dataServices';
import { helm } from './conventions/helm';
import { kubernetes } from './conventions/kubernetes';
import { networking } from './conventions/networking';
import { operator } from './conventions/operator';
import { platformServices } from './conventions/platformServices';
import { workloads } from './conventions/workloads';
import { functionConditionOf, namesFailure } from './functionCondition';

export const PAUSED = 'crossplane.io/paused';

/** What one object says of itself, regardless of its children. */
export interface Verdict {
  state: Extract<
    NodeState,
    'ready' | 'pending' | 'error' | 'paused' | 'deleting'
  >;
  message?: string;
  /** Whether it reports an error, which it can also do while paused or being deleted. */
  failing: boolean;
  /** Set while it is pending only because a change is rolled out, and goes on working. */
  rollingOut?: true;
  wrapped?: TreeNode['wrapped'];
}

/** The first that knows an object judges it. */
const conventions = [
  helm,
  argo,
  crossplane,
  ack,
  azureServiceOperator,
  configConnector,
  workloads,
  kubernetes,
  cloudNativePg,
  dataServices,
  networking,
  platformServices,
];

function read(subject: ObjectToJudge, added?: Convention): Reading {
  const adopters = added?.(subject);
  if (adopters) {
    // What a provider last saw of its cloud is old news once Crossplane cannot reconcile, or may not.
    const managed = crossplane(subject);
    return managed?.state === 'error' || managed?.state === 'paused'
      ? managed
      : adopters;
  }
  for (const convention of conventions) {
    const reading = convention(subject);
    if (reading) return reading;
  }
  return operator(subject);
}

/** What a provider-kubernetes `Object` stands for, judged by the copy in its status. */
function unwrap(subject: ObjectToJudge, added?: Convention) {
  if (
    subject.kind !== 'Object' ||
    !/^kubernetes\.(m\.)?crossplane\.io$/.test(groupOf(subject.apiVersion))
  )
    return undefined;
  const wanted = objectAt(subject.json, 'spec', 'forProvider', 'manifest');
  const seen = objectAt(subject.json, 'status', 'atProvider', 'manifest');
  const [apiVersion, kind] = ['apiVersion', 'kind'].map(key =>
    stringAt(wanted, key),
  );
  if (!apiVersion || !kind) return undefined;
  const metadata = (key: string, ...sources: JsonObject[]) =>
    sources.map(json => stringAt(json, 'metadata', key)).find(Boolean);
  return {
    name: {
      apiVersion,
      kind,
      namespace: metadata('namespace', seen, wanted),
      name: metadata('name', seen, wanted, subject.json) ?? '',
    },
    reading: seen.kind
      ? read(
          {
            apiVersion,
            kind,
            role: 'other',
            json: seen,
            conditions: conditionsOf(seen),
          },
          added,
        )
      : undefined,
  };
}

/** A function's own condition says more than Crossplane's `Unready resources`. */
function withFunctions(subject: ObjectToJudge, reading: Reading): Reading {
  const said =
    (subject.role === 'composite' || subject.role === 'claim') &&
    reading.state !== 'error' &&
    functionConditionOf(subject.conditions);
  if (!said) return reading;
  return {
    state: namesFailure(said) ? 'error' : reading.state,
    message: said.message,
  };
}

/** `added` holds the adopter's conventions, which are asked before ours. */
export function verdictOf(subject: ObjectToJudge, added?: Convention): Verdict {
  const own = withFunctions(subject, read(subject, added));
  const inner = unwrap(subject, added);
  // By default an `Object` is ready as soon as it has been applied, whatever came of that.
  // With another readiness policy it is merely not ready, and only what it wraps says why.
  const reading =
    own.state === 'ready' ||
    (own.state === 'pending' &&
      inner?.reading &&
      inner.reading.state !== 'ready')
      ? (inner?.reading ?? own)
      : own;

  const metadata = objectAt(subject.json, 'metadata');
  const paused =
    subject.role !== 'other' &&
    stringAt(metadata, 'annotations', PAUSED) === 'true';
  const state = paused ? 'paused' : reading.state;
  return {
    state: metadata.deletionTimestamp ? 'deleting' : state,
    message: reading.message,
    failing: reading.state === 'error',
    ...(reading.rollingOut && { rollingOut: true }),
    wrapped: inner && {
      ...inner.name,
      state: inner.reading?.state ?? 'missing',
    },
  };
}
