import { valueAt } from '@crossplane-portal/plugin-crossplane-portal-common';
import { stringAt } from '../../kubeObject';
import {
  conditionThatIs,
  error,
  pending,
  READY,
  rollingOut,
  type Convention,
  type ObjectToJudge,
  type Reading,
} from './Convention';
import { isUnobserved, UNOBSERVED } from './operator';
import { forKinds } from './shapes';

function count({ json }: ObjectToJudge, ...path: string[]): number | undefined {
  const value = valueAt(json, path);
  return typeof value === 'number' ? value : undefined;
}

const wantedBy = (subject: ObjectToJudge) =>
  count(subject, 'spec', 'replicas') ?? 1;

/** `outdated` counts the pods that a rollout has yet to replace or to stop. */
function pods(
  subject: ObjectToJudge,
  {
    wanted,
    ready,
    outdated,
  }: { wanted: number; ready: number; outdated: number },
): Reading {
  if (outdated > 0) {
    const message = `Its rollout has ${outdated} old ${outdated === 1 ? 'pod' : 'pods'} left to replace`;
    return ready > 0 ? rollingOut(message) : pending(message);
  }
  if (ready < wanted)
    return pending(`${ready} of ${wanted} pods are up to date and ready`);
  return isUnobserved(subject) ? UNOBSERVED : READY;
}

const deployment: Convention = subject => {
  const status = (field: string) => count(subject, 'status', field) ?? 0;
  // A deadline that has passed is of the spec before, until the new one has been seen.
  const failure =
    conditionThatIs(subject, 'True', 'ReplicaFailure') ??
    (isUnobserved(subject)
      ? undefined
      : conditionThatIs(subject, 'False', 'Progressing'));
  if (failure) return error(failure);

  // Old pods count as available too, so they can hide that no new one starts.
  const ready = status('availableReplicas');
  const reading = pods(subject, {
    wanted: wantedBy(subject),
    ready,
    outdated: Math.max(status('replicas'), ready) - status('updatedReplicas'),
  });
  // With enough pods to be `Available`, it is scaling up or starting its last new ones.
  return reading.state === 'pending' &&
    reading.message &&
    conditionThatIs(subject, 'True', 'Available') &&
    conditionThatIs(subject, 'True', 'Progressing')?.reason ===
      'ReplicaSetUpdated'
    ? rollingOut(reading.message)
    : reading;
};

const replicaSet: Convention = subject => {
  const failure = conditionThatIs(subject, 'True', 'ReplicaFailure');
  return failure
    ? error(failure)
    : pods(subject, {
        wanted: wantedBy(subject),
        ready: count(subject, 'status', 'availableReplicas') ?? 0,
        outdated: 0,
      });
};

/** Such pods stay as they are until someone deletes them, so no rollout is under way. */
const updatesOnDelete = ({ json }: ObjectToJudge) =>
  stringAt(json, 'spec', 'updateStrategy', 'type') === 'OnDelete';

const statefulSet: Convention = subject => {
  const [current, update] = ['currentRevision', 'updateRevision'].map(key =>
    stringAt(subject.json, 'status', key),
  );
  const wanted = wantedBy(subject);
  const exempt =
    count(subject, 'spec', 'updateStrategy', 'rollingUpdate', 'partition') ?? 0;
  return pods(subject, {
    wanted,
    ready: count(subject, 'status', 'readyReplicas') ?? 0,
    outdated:
      current === update || updatesOnDelete(subject)
        ? 0
        : wanted - exempt - (count(subject, 'status', 'updatedReplicas') ?? 0),
  });
};

const daemonSet: Convention = subject => {
  const status = (field: string) => count(subject, 'status', field) ?? 0;
  return pods(subject, {
    wanted: count(subject, 'status', 'desiredNumberScheduled') ?? 1,
    ready: status('numberAvailable'),
    outdated: updatesOnDelete(subject)
      ? 0
      : status('currentNumberScheduled') - status('updatedNumberScheduled'),
  });
};

/** The built-in kinds that keep a number of pods running. */
export const workloads = forKinds(
  ['apps', ['Deployment'], deployment],
  ['apps', ['ReplicaSet'], replicaSet],
  ['apps', ['StatefulSet'], statefulSet],
  ['apps', ['DaemonSet'], daemonSet],
);
