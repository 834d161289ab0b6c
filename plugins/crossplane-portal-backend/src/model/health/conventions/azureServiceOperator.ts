import { groupOf } from '../../kinds';
import { arrayAt, findCondition, stringAt } from '../../kubeObject';
import { error, pending, READY, type Convention } from './Convention';

const WAITING = [
  'WaitingForOwner',
  'ReferenceNotFound',
  'SecretNotFound',
  'ConfigMapNotFound',
];

/** It has one condition, whose `severity` tells progress from failure. */
export const azureServiceOperator: Convention = ({
  apiVersion,
  json,
  conditions,
}) => {
  if (!groupOf(apiVersion).endsWith('.azure.com')) return undefined;
  const ready = findCondition(conditions, 'Ready');
  if (!ready) return pending();
  if (ready.status === 'True') return READY;

  const severity = stringAt(
    arrayAt(json, 'status', 'conditions').find(
      condition => stringAt(condition, 'type') === 'Ready',
    ),
    'severity',
  );
  const failed =
    severity === 'Error' ||
    (severity === 'Warning' && !WAITING.includes(ready.reason ?? ''));
  return failed ? error(ready) : pending(ready);
};
