import { groupOf } from '../../kinds';
import { findCondition } from '../../kubeObject';
import {
  conditionThatIs,
  error,
  pending,
  READY,
  type Convention,
} from './Convention';

/** AWS Controllers for Kubernetes. */
export const ack: Convention = subject => {
  const { apiVersion, conditions } = subject;
  if (
    !groupOf(apiVersion).endsWith('.services.k8s.aws') &&
    !conditions.some(({ type }) => type.startsWith('ACK.'))
  )
    return undefined;

  const terminal = conditionThatIs(subject, 'True', 'ACK.Terminal');
  if (terminal) return error(terminal);
  const references = findCondition(conditions, 'ACK.ReferencesResolved');
  if (references && references.status !== 'True') return pending(references);
  // "Recoverable" means only that it is retried. A denied permission is one.
  const recoverable = conditionThatIs(subject, 'True', 'ACK.Recoverable');
  if (recoverable) return error(recoverable);
  const synced = findCondition(conditions, 'ACK.ResourceSynced');
  return synced?.status === 'True' ? READY : pending(synced);
};
