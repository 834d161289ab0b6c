import { valueAt } from '@crossplane-portal/plugin-crossplane-portal-common';
import { stringAt } from '../../kubeObject';
import {
  conditionThatIs,
  error,
  pending,
  READY,
  rollingOut,
  type Convention,
} from './Convention';
import { isUnobserved, operator, UNOBSERVED } from './operator';
import { byWord, forKinds } from './shapes';

/** Its phases are sentences. It does not leave these by itself. */
const STUCK =
  /unrecoverable|cannot (proceed|execute)|^unable to|invalid|^waiting for user action/i;
/** A cluster that runs goes through these when it is changed. */
const CHANGING = /^switchover|upgrad|being restarted|^applying configuration/i;

const cluster: Convention = subject => {
  const [phase, reason] = ['phase', 'phaseReason'].map(key =>
    stringAt(subject.json, 'status', key),
  );
  const message = [phase, reason].filter(Boolean).join(': ');
  if (phase && STUCK.test(phase)) return error(message);
  // It stays `Ready` through these, while its disk fills or its backups age.
  const archiving = conditionThatIs(subject, 'False', 'ContinuousArchiving');
  if (archiving)
    return error(`It cannot archive its WAL: ${error(archiving).message}`);
  // That is also false while a backup runs.
  const backup = conditionThatIs(subject, 'False', 'LastBackupSucceeded');
  if (backup?.reason === 'LastBackupFailed')
    return error(`Its last backup failed: ${error(backup).message}`);

  if (!phase) return subject.conditions.length ? operator(subject) : pending();
  if (phase === 'Cluster in healthy state') return READY;
  return CHANGING.test(phase) ? rollingOut(message) : pending(message);
};

const applied: Convention = subject => {
  const outcome = valueAt(subject.json, ['status', 'applied']);
  const message = stringAt(subject.json, 'status', 'message');
  if (outcome === false) return error(message ?? 'It could not be applied');
  if (outcome !== true) return pending(message);
  return isUnobserved(subject) ? UNOBSERVED : READY;
};

const GROUP = 'postgresql.cnpg.io';

export const cloudNativePg = forKinds(
  [GROUP, ['Cluster'], cluster],
  [GROUP, ['Database', 'DatabaseRole', 'Publication', 'Subscription'], applied],
  [
    GROUP,
    ['Backup'],
    byWord('phase', {
      ready: ['completed'],
      failed: ['failed', 'walArchivingFailing', 'invalid backup definition'],
      why: ['error'],
    }),
  ],
);
