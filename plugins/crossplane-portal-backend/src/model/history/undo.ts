import {
  refusal,
  type ChangedField,
  type Refusal,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ChangeRecord } from './records';
import { isMasked } from './settings';

export type Undo =
  | { type: 'settings'; fields: ChangedField[]; kept: ChangedField[] }
  | { type: 'protection'; enabled: boolean }
  | { type: 'impossible'; why: Refusal };

const NOTHING_TO_RESTORE: Partial<Record<ChangeRecord['action'], Refusal>> = {
  create: refusal('undo-of-create'),
  delete: refusal('undo-of-delete'),
  reconcile: refusal('undo-of-reconcile'),
};

/** What undoing a change comes to. `kept` are the fields whose earlier values were not recorded. */
export function undoOf({ action, state, diff }: ChangeRecord): Undo {
  const why =
    state === 'applied'
      ? NOTHING_TO_RESTORE[action]
      : refusal('undo-of-unapplied');
  if (why) return { type: 'impossible', why };
  if (action === 'protect' || action === 'unprotect')
    return { type: 'protection', enabled: action === 'unprotect' };
  const kept = diff.filter(field => field.unknown || isMasked(field));
  const fields = diff
    .filter(field => !kept.includes(field))
    .map(({ path, before, after }) => ({ path, before: after, after: before }));
  return fields.length
    ? { type: 'settings', fields, kept }
    : {
        type: 'impossible',
        why: refusal('undo-unrecorded'),
      };
}
