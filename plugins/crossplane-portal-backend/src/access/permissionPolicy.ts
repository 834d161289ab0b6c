/*
 * Applies the answer of Backstage's permission policy to one target, in memory.
 * The policy is asked once for each call, so a list of thousands costs no
 * further request.
 */
import { toError } from '@backstage/errors';
import {
  AuthorizeResult,
  type PermissionCondition,
  type PermissionCriteria,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import {
  isAndCriteria,
  isNotCriteria,
  isOrCriteria,
  type PermissionRuleset,
} from '@backstage/plugin-permission-node';
import { rules, ruleSubjects, type PermissionTarget } from './permissionRules';

export type Ruleset = PermissionRuleset<PermissionTarget, object>;

export interface Question {
  target: PermissionTarget;
  caller: { ref: string; claims: string[] };
  /**
   * Asks about anything under the target: an offering is listed if the caller
   * might read it in some namespace. A rule about a part that the target lacks
   * is then undecided, and only a definite "no" refuses.
   */
  anywhere?: boolean;
  /** With `anywhere`: leaves an adopter's own rules undecided too, since they may look at any part. */
  builtInOnly?: boolean;
}

/** A policy passes on the caller's claims, which lack the parent groups. */
function paramsOf(
  { rule, params = {} }: PermissionCondition,
  { caller }: Question,
) {
  const { claims } = params;
  return rule === rules.isOwner.name &&
    Array.isArray(claims) &&
    claims.some(claim => String(claim).toLowerCase() === caller.ref)
    ? { claims: [...claims, ...caller.claims] }
    : params;
}

export function permits(
  decision: PolicyDecision,
  question: Question,
  ruleset: Ruleset,
): boolean {
  const { target, anywhere, builtInOnly } = question;

  function holds(
    criteria: PermissionCriteria<PermissionCondition>,
  ): boolean | undefined {
    if (isNotCriteria(criteria)) {
      const inner = holds(criteria.not);
      return inner === undefined ? undefined : !inner;
    }
    if (isAndCriteria(criteria))
      return combine(criteria.allOf.map(holds), false);
    if (isOrCriteria(criteria)) return combine(criteria.anyOf.map(holds), true);
    const subject = ruleSubjects[criteria.rule];
    if (anywhere && subject && target[subject] === undefined) return undefined;
    if (builtInOnly && !subject) return undefined;
    try {
      return ruleset
        .getRuleByName(criteria.rule)
        .apply(target, paramsOf(criteria, question));
    } catch (error) {
      throw new Error(
        `The permission policy's rule ${criteria.rule} cannot be applied; check its parameters. ${toError(error).message}`,
      );
    }
  }

  if (decision.result !== AuthorizeResult.CONDITIONAL)
    return decision.result === AuthorizeResult.ALLOW;
  return holds(decision.conditions) !== false;
}

function combine(
  results: (boolean | undefined)[],
  decisive: boolean,
): boolean | undefined {
  if (results.includes(decisive)) return decisive;
  return results.includes(undefined) ? undefined : !decisive;
}
