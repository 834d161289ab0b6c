import type { ChangeResult } from '@crossplane-portal/plugin-crossplane-portal-common';

/**
 * The id of a write's change, if that has reached neither the cluster nor a pull request. Such a
 * reply looks like that of an applied change, so every write asks this first.
 */
export function heldChange({ change }: ChangeResult): string | undefined {
  return change && !['applied', 'proposed'].includes(change.state)
    ? change.id
    : undefined;
}
