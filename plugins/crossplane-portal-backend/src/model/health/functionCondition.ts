/*
 * A function speaks to users through conditions of its own on the XR. Crossplane
 * gives those no meaning, so only the reason tells a failure from a wait.
 */
import type { Condition } from '@crossplane-portal/plugin-crossplane-portal-common';
import { findCondition } from '../kubeObject';

const OF_CROSSPLANE = ['Ready', 'Synced', 'Healthy', 'UpToDate', 'Responsive'];
/** Of a type such as `Degraded`, false is good news. */
const BAD_WHEN_TRUE =
  /fail|error|degraded|stalled|drift|deprecated|conflict|exceeded|denied|rejected|invalid/i;
const FAILURE =
  /fail|error|invalid|denied|forbidden|unauthori[sz]ed|not(found|allowed)|exceeded|unsupported|refused|rejected|conflict|timeout|timedout/i;

/** `NoConflicts` or `QuotaNotExceeded`. */
const NEGATED = /Not?(Fail|Error|Conflict|Exceeded|Denied|Rejected|Timeout)/;

export function namesFailure({ reason = '' }: Condition): boolean {
  return FAILURE.test(reason) && !NEGATED.test(reason);
}

/** What a function says is not so, a failure before a wait. */
export function functionConditionOf(
  conditions: Condition[],
): Condition | undefined {
  const ready = findCondition(conditions, 'Ready');
  // Crossplane keeps a condition that a function has stopped returning, so one from before the XR turned ready is a leftover.
  const isLeftover = ({ lastTransitionTime = '' }: Condition) =>
    ready?.status === 'True' &&
    Date.parse(lastTransitionTime) + 1000 <
      Date.parse(ready.lastTransitionTime ?? '');
  const said = conditions.filter(
    condition =>
      condition.status === 'False' &&
      condition.message &&
      !OF_CROSSPLANE.includes(condition.type) &&
      !BAD_WHEN_TRUE.test(condition.type) &&
      !isLeftover(condition),
  );
  return (
    said.find(namesFailure) ?? (ready?.status === 'True' ? undefined : said[0])
  );
}
