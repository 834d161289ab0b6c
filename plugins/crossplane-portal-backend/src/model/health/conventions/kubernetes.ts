import { valueAt } from '@crossplane-portal/plugin-crossplane-portal-common';
import { arrayAt, findCondition, stringAt } from '../../kubeObject';
import {
  conditionThatIs,
  error,
  pending,
  READY,
  type ObjectToJudge,
  type Reading,
} from './Convention';
import { forKinds } from './shapes';

const STUCK_CONTAINER = /BackOff$|^ErrImage|^InvalidImageName$|Error$/;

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

function job(subject: ObjectToJudge): Reading {
  const failed = conditionThatIs(subject, 'True', 'Failed');
  if (failed) return error(failed);
  return conditionThatIs(subject, 'True', 'Complete')
    ? READY
    : pending('It has not finished');
}

/** It records only when a run last began, and when one last succeeded. */
function cronJob({ json }: ObjectToJudge): Reading {
  const [began, succeeded] = ['lastScheduleTime', 'lastSuccessfulTime'].map(
    key => Date.parse(stringAt(json, 'status', key) ?? ''),
  );
  const idle = !arrayAt(json, 'status', 'active').length;
  const suspended = valueAt(json, ['spec', 'suspend']) === true;
  return idle && !suspended && succeeded < began
    ? error('Its last run did not succeed')
    : READY;
}

function volumeClaim({ json }: ObjectToJudge): Reading {
  const phase = stringAt(json, 'status', 'phase');
  if (phase === 'Lost') return error('Its volume is lost');
  return phase === 'Bound' ? READY : pending('It has no volume yet');
}

/** New pods have no metrics for a while, and pods that are not ready have none, so that alone is no failure. */
function autoscaler(subject: ObjectToJudge): Reading {
  const unable = conditionThatIs(subject, 'False', 'AbleToScale');
  if (unable?.reason?.startsWith('Failed')) return error(unable);
  const inactive = conditionThatIs(subject, 'False', 'ScalingActive');
  if (!inactive || inactive.reason === 'ScalingDisabled') return READY;
  return inactive.reason?.startsWith('FailedGet') &&
    !inactive.message?.includes('missing request')
    ? pending(inactive)
    : error(inactive);
}

/** The other built-in kinds whose state is not in a `Ready` condition. */
export const kubernetes = forKinds(
  ['batch', ['Job'], job],
  ['batch', ['CronJob'], cronJob],
  ['', ['Pod'], pod],
  ['', ['PersistentVolumeClaim'], volumeClaim],
  [
    '',
    ['Service'],
    subject =>
      stringAt(subject.json, 'spec', 'type') === 'LoadBalancer'
        ? addressed(subject)
        : READY,
  ],
  ['networking.k8s.io', ['Ingress'], addressed],
  ['autoscaling', ['HorizontalPodAutoscaler'], autoscaler],
);
