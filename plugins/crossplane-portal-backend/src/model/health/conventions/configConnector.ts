import { groupOf } from '../../kinds';
import { findCondition } from '../../kubeObject';
import { error, pending, READY, type Convention } from './Convention';

const FAILED = /Failed$|Invalid$|^ManagementConflict$/;

/** Google's Config Connector, where the reason of `Ready` tells progress from failure. */
export const configConnector: Convention = ({ apiVersion, conditions }) => {
  if (!groupOf(apiVersion).endsWith('.cnrm.cloud.google.com')) return undefined;
  const ready = findCondition(conditions, 'Ready');
  if (ready?.status === 'True') return READY;
  return ready && FAILED.test(ready.reason ?? '')
    ? error(ready)
    : pending(ready);
};
