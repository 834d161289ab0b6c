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

const FAILURE = /fail|error|invalid/i;
const UNDER_WAY =
  /^(pending|creating|provisioning|initiali[sz]ing|progressing)$/i;

export function isUnobserved({ json }: ObjectToJudge): boolean {
  const observed = valueAt(json, ['status', 'observedGeneration']);
  const generation = valueAt(json, ['metadata', 'generation']);
  return (
    typeof observed === 'number' &&
    typeof generation === 'number' &&
    observed < generation
  );
}

/** What most operators do. An object that reports nothing, such as a ConfigMap, is ready once it exists. */
export function operator(subject: ObjectToJudge): Reading {
  const failed = conditionThatIs(
    subject,
    'True',
    'Stalled',
    'Failed',
    'Degraded',
  );
  if (failed) return error(failed);

  const main = ['Ready', 'Available', 'Healthy', 'Succeeded']
    .map(type => findCondition(subject.conditions, type))
    .find(Boolean);
  if (main && main.status !== 'True')
    return main.status === 'False' && FAILURE.test(main.reason ?? '')
      ? error(main)
      : pending(main);

  const phase = (!main && stringAt(subject.json, 'status', 'phase')) || '';
  if (FAILURE.test(phase))
    return error(stringAt(subject.json, 'status', 'message') ?? phase);
  const reconciling = conditionThatIs(subject, 'True', 'Reconciling');
  return reconciling || UNDER_WAY.test(phase) || isUnobserved(subject)
    ? pending(reconciling)
    : READY;
}
