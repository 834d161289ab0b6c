import type { KeyObject } from 'node:crypto';
import { ConflictError } from '@backstage/errors';
import {
  formatPath,
  type ChangeAction,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded } from '../../model/errors';
import { addressOf, type ChangeRecord } from '../../model/history/records';
import { undoOf } from '../../model/history/undo';
import type { Intent } from '../Intent';
import { protectionIntent } from './protection';
import { settingsIntent } from './settings';

const OPPOSITES: Partial<Record<ChangeAction, ChangeAction>> = {
  pause: 'resume',
  resume: 'pause',
  // Putting its fields back is not a run of the action.
  action: 'edit',
};

/** Puts back what a recorded change replaced. */
export function undoIntent(record: ChangeRecord, maskKey: KeyObject): Intent {
  const { id: reverts, uid } = record;
  const address = addressOf(record);
  const undo = undoOf(record);
  if (undo.type === 'impossible') throw coded(ConflictError, undo.why);
  if (undo.type === 'protection')
    return { ...protectionIntent(address, { uid, ...undo }), reverts };

  const action = OPPOSITES[record.action] ?? record.action;
  const intent = settingsIntent(address, { uid, action, ...undo }, maskKey);
  const kept = undo.kept.map(({ path }) => formatPath(path)).join(', ');
  const warnings = [
    'An undo restores settings. It does not bring back data, or masked values such as passwords.',
    ...(kept ? [`It leaves these as they are: ${kept}.`] : []),
  ];
  return {
    ...intent,
    reverts,
    plan(resource, planning) {
      const plan = intent.plan(resource, planning);
      return plan.action === 'update'
        ? { ...plan, warnings: [...warnings, ...(plan.warnings ?? [])] }
        : plan;
    },
  };
}
