import { findCondition } from '../../kubeObject';
import {
  conditionThatIs,
  error,
  pending,
  READY,
  type Convention,
} from './Convention';

/** Crossplane reports these as errors, though they pass by themselves in the ordinary course of things. */
const PASSING = [
  /does not have a valid function pipeline: pipeline status unknown/,
  /^cannot resolve references: .*(referenced field was empty|no resources matched selector|not found)/s,
  /the object has been modified; please apply your changes to the latest version/,
];

/** Claims, XRs and managed resources. */
export const crossplane: Convention = subject => {
  const synced = findCondition(subject.conditions, 'Synced');
  if (subject.role === 'other' && !synced?.reason?.startsWith('Reconcile'))
    return undefined;
  const paused = synced?.reason === 'ReconcilePaused';

  if (synced?.status === 'False' && !paused) {
    return PASSING.some(pattern => pattern.test(synced.message ?? ''))
      ? pending(synced)
      : error(synced);
  }
  // Upjet's providers report the failure of a long operation apart from `Synced`.
  const failed =
    subject.role !== 'composite' &&
    conditionThatIs(subject, 'False', 'LastAsyncOperation', 'Unknown');
  if (failed) return error(failed);
  // Empty management policies pause a managed resource without any annotation.
  if (paused && subject.role === 'managed') return { state: 'paused' };

  const ready = findCondition(subject.conditions, 'Ready');
  return ready?.status === 'True' ? READY : pending(ready);
};
