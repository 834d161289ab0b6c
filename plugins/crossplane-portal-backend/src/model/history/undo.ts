import type { ChangedField } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ChangeRecord } from './records';
import { isMasked } from './settings';

export type Undo =
  | { type: 'settings'; fields: ChangedField[]; kept: ChangedField[] }
  | { type: 'protection'; enabled: boolean }
  | { type: 'impossible'; why: string };

const NOTHING_TO_RESTORE: Partial<Record<ChangeRecord['action'], string>> = {
  create: 'A create cannot be undone. Delete the resource instead.',
  delete:
    'A delete cannot be undone, since its data is gone. Request a new resource instead.',
  reconcile: 'Reconciling changed no setting, so there is nothing to undo.',
};

/** What undoing a change comes to. `kept` are the fields whose earlier values were not recorded. */
export function undoOf({ action, state, diff }: ChangeRecord): Undo {
  const why =
    state === 'applied'
      ? NOTHING_TO_RESTORE[action]
      : 'Only a change that has been applied can be undone.';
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
        why: 'None of the earlier values of this change was recorded, and masked ones never are. Edit the resource instead.',
      };
}
