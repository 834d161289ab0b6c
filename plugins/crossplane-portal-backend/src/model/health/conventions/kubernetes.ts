import { valueAt } from '@crossplane-portal/plugin-crossplane-portal-common';
import { kindKey } from '../../kinds';
import { arrayAt, findCondition, stringAt } from '../../kubeObject';
import {
  conditionThatIs,
  error,
  pending,
  READY,
  type Convention,
  type ObjectToJudge,
  type Reading,
} from './Convention';
import { isUnobserved } from './operator';

const STUCK_CONTAINER = /BackOff$|^ErrImage|^InvalidImageName$|Error$/;

function count({ json }: ObjectToJudge, ...path: string[]): number | undefined {
  const value = valueAt(json, path);
  return typeof value === 'number' ? value : undefined;
}

/** Ready once each of these counts in its status has reached the wanted number. */
function rollout(
  subject: ObjectToJudge,
  wanted: number,
  ...fields: string[]
): Reading {
  const reached = Math.min(
    ...fields.map(field => count(subject, 'status', field) ?? 0),
  );
  if (reached < wanted)
    return pending(`${reached} of ${wanted} pods are up to date and ready`);
  return isUnobserved(subject)
    ? pending('Its last change has not been seen yet')
    : READY;
}

function replicated(subject: ObjectToJudge, ...fields: string[]): Reading {
  const failure =
    conditionThatIs(subject, 'True', 'ReplicaFailure') ??
    conditionThatIs(subject, 'False', 'Progressing');
  return failure
    ? error(failure)
    : rollout(subject, count(subject, 'spec', 'replicas') ?? 1, ...fields);
}

function pod({ json, conditions }: ObjectToJudge): Reading {
  const phase = stringAt(json, 'status', 'phase');
  if (phase === 'Failed')
    return error(stringAt(json, 'status', 'message') ?? 'The pod failed');
  const ready = findCondition(conditions, 'Ready');
  if (phase === 'Succeeded' || ready?.status === 'True') return READY;
  for (const list of ['initContainerStatuses', 'containerStatuses']) {
    for (const container of arrayAt(json, 'status', list)) {
      const [reason, message] = ['reason', 'message'].map(key =>
        stringAt(container, 'state', 'waiting', key),
      );
      if (reason && STUCK_CONTAINER.test(reason))
        return error(message ? `${reason}: ${message}` : reason);
    }
  }
  return pending(ready ?? findCondition(conditions, 'PodScheduled'));
}

function addressed({ json }: ObjectToJudge): Reading {
  return arrayAt(json, 'status', 'loadBalancer', 'ingress').length
    ? READY
    : pending('It has no address yet');
}

const kinds = new Map<string, Convention>(
  Object.entries<Convention>({
    'Deployment.apps': subject =>
      replicated(subject, 'updatedReplicas', 'availableReplicas'),
    'ReplicaSet.apps': subject => replicated(subject, 'availableReplicas'),
    'StatefulSet.apps': subject => replicated(subject, 'readyReplicas'),
    'DaemonSet.apps': subject =>
      rollout(
        subject,
        count(subject, 'status', 'desiredNumberScheduled') ?? 1,
        'numberAvailable',
      ),
    'Job.batch': subject => {
      const failed = conditionThatIs(subject, 'True', 'Failed');
      if (failed) return error(failed);
      return conditionThatIs(subject, 'True', 'Complete')
        ? READY
        : pending('It has not finished');
    },
    Pod: pod,
    PersistentVolumeClaim: ({ json }) => {
      const phase = stringAt(json, 'status', 'phase');
      if (phase === 'Lost') return error('Its volume is lost');
      return phase === 'Bound' ? READY : pending('It has no volume yet');
    },
    Service: subject =>
      stringAt(subject.json, 'spec', 'type') === 'LoadBalancer'
        ? addressed(subject)
        : READY,
    'Ingress.networking.k8s.io': addressed,
  }),
);

/** The built-in kinds whose state is not in a `Ready` condition. */
export const kubernetes: Convention = subject =>
  kinds.get(kindKey(subject))?.(subject);
