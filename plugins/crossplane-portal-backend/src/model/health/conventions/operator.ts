import { valueAt } from '@crossplane-portal/plugin-crossplane-portal-common';
import { findCondition, stringAt } from '../../kubeObject';
import {
  conditionThatIs,
  error,
  pending,
  READY,
  type ObjectToJudge,
  type Reading,
} from './Convention';

const FAILURE = /fail|error|invalid|degraded/i;
const UNDER_WAY =
  /^(pending|creating|provisioning|initiali[sz]ing|progressing|in_?progress|updating|upgrading|reconciling|scaling(up|down))$/i;

export const UNOBSERVED = pending('Its last change has not been seen yet');

/** Whether its status is about an earlier spec. */
export function isUnobserved({ json }: ObjectToJudge): boolean {
  const observed = valueAt(json, ['status', 'observedGeneration']);
  const generation = valueAt(json, ['metadata', 'generation']);
  return (
    typeof observed === 'number' &&
    typeof generation === 'number' &&
    observed < generation
  );
}

/** A sentence in one of these fields may well say that nothing failed. */
function wordOf({ json }: ObjectToJudge): string {
  const word = ['state', 'status']
    .map(field => stringAt(json, 'status', field))
    .find(text => text && !text.includes(' '));
  return stringAt(json, 'status', 'phase') ?? word ?? '';
}

/** What most operators do. An object that reports nothing, such as a ConfigMap, is ready once it exists. */
export function operator(subject: ObjectToJudge): Reading {
  const failed = conditionThatIs(
    subject,
    'True',
    'Stalled',
    'Failed',
    'Degraded',
    'Error',
    'Failure',
    'Invalid',
  );
  if (failed) return error(failed);

  const main = ['Ready', 'Available', 'Healthy', 'Succeeded']
    .map(type => findCondition(subject.conditions, type))
    .find(Boolean);
  if (main && main.status !== 'True')
    return main.status === 'False' && FAILURE.test(main.reason ?? '')
      ? error(main)
      : pending(main);

  const phase = main ? '' : wordOf(subject);
  if (FAILURE.test(phase))
    return error(stringAt(subject.json, 'status', 'message') ?? phase);
  const reconciling = conditionThatIs(subject, 'True', 'Reconciling');
  return reconciling || UNDER_WAY.test(phase) || isUnobserved(subject)
    ? pending(reconciling)
    : READY;
}
