import {
  refusal,
  type FieldError,
  type PolicyMatch,
  type Preview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { JudgedChange } from '@crossplane-portal/plugin-crossplane-portal-node';
import type { Caller } from '../../access/Access';
import type { ClusterAsCaller } from '../../access/impersonation';
import { hasStatus } from '../../kube/KubeError';
import { RefusedError } from '../../model/errors';
import type { NamespaceCostSources } from '../../queries/cost/namespaceCost';
import type { ResourceLocks } from '../../store/ResourceLocks';
import type { Intent } from '../Intent';
import type { Outcome } from '../Outcome';
import { locationOf, writesNothing, type Plan } from '../Plan';
import { judgedChange, requestOf } from './judgedChange';
import type { Fact, Policy, Ruling } from './Policy';

export interface PolicyFailure {
  policy: string;
  request: JudgedChange['request'];
  problem: string;
  detail?: string;
}

interface Services extends NamespaceCostSources {
  locks: Pick<ResourceLocks, 'exclusively'>;
  onFailure(failure: PolicyFailure): void;
}

export interface ChangeToJudge {
  caller: Caller;
  action: Intent['action'];
  cluster: ClusterAsCaller;
  plan: Plan;
  preview?: Preview;
  /** `unpreviewed` is a dry run that was asked to go without its preview. */
  run: 'real' | 'dry' | 'unpreviewed';
}

export const warningsIn = (matches: PolicyMatch[]) =>
  matches.filter(({ effect }) => effect === 'warn').map(one => one.message);

export function withPolicies(outcome: Outcome, policies?: PolicyMatch[]) {
  if (!policies) return outcome;
  const warnings = [...outcome.warnings, ...warningsIn(policies)];
  return { ...outcome, policies, warnings };
}

/** The pipeline's policy step. A policy that cannot be checked refuses the change. */
export class Policies {
  constructor(
    private readonly policies: Policy[],
    private readonly services: Services,
  ) {
    const names = policies.map(({ name }) => name);
    const twice = names.find((name, i) => names.indexOf(name) < i);
    if (twice) throw new Error(`Two policies are named ${twice}`);
  }

  /** Throws if a policy refuses the change. Otherwise goes on with `proceed`, which gets undefined where none applies. */
  async govern<Result>(
    change: ChangeToJudge,
    proceed: (matches?: PolicyMatch[]) => Promise<Result>,
  ): Promise<Result> {
    const { caller, action, plan, run } = change;
    const request = requestOf(caller, action, plan, change.cluster);
    const applying = this.policies.filter(
      policy =>
        policy.appliesTo(request) &&
        !(run === 'unpreviewed' && this.#needsPreview(policy)),
    );
    if (!applying.length || writesNothing(plan)) return proceed();

    // A namespace's cost takes a lock and a list of each offering, so a budget gets it only if it must.
    const isBudget = (policy: Policy) => policy.uses('namespaceAfter');
    const tried = applying.filter(one => !isBudget(one) || one.mayShortCircuit);
    const rulings = (
      await this.#rulings(tried, change, request, 'namespaceAfter')
    ).filter(([policy, { type }]) => !isBudget(policy) || type !== 'failed');
    const budgets = applying.filter(
      policy => isBudget(policy) && !rulings.some(([one]) => one === policy),
    );
    if (!budgets.length) return proceed(this.#matchesIn(rulings, request));

    const judgeAndProceed = async () => {
      const rest = await this.#rulings(budgets, change, request);
      return proceed(this.#matchesIn([...rulings, ...rest], request));
    };
    if (run !== 'real') return judgeAndProceed();
    // No offering has this name, so the lock is the namespace's alone.
    const { cluster, namespace } = request;
    return this.services.locks.exclusively(
      { cluster, offering: '_', namespace, name: namespace },
      judgeAndProceed,
    );
  }

  /** An estimator prices the previewed parts. */
  #needsPreview(policy: Policy): boolean {
    return (
      policy.uses('preview') ||
      (policy.uses('cost') && !!this.services.prices.estimates)
    );
  }

  async #rulings(
    policies: Policy[],
    { cluster, plan, preview }: ChangeToJudge,
    request: JudgedChange['request'],
    without?: Fact,
  ): Promise<[Policy, Ruling][]> {
    if (!policies.length) return [];
    const isUsed = (fact: Fact) =>
      fact !== without && policies.some(policy => policy.uses(fact));
    const { schema } = locationOf(plan).placement;
    try {
      const judged = await judgedChange(
        this.services,
        cluster,
        plan,
        { request, preview },
        isUsed,
      );
      return await Promise.all(
        policies.map(
          async policy =>
            [policy, await policy.judge(judged, schema)] as [Policy, Ruling],
        ),
      );
    } catch (error) {
      const needy = policies.filter(
        policy =>
          policy.uses('namespaceAfter') || policy.uses('namespaceObject'),
      );
      if (!hasStatus(error, 403) || !needy.length) throw error;
      const problem = `it needs what the portal may not read. ${error.advice}`;
      return needy.map(policy => [policy, { type: 'failed', problem }]);
    }
  }

  #matchesIn(
    rulings: [Policy, Ruling][],
    request: JudgedChange['request'],
  ): PolicyMatch[] {
    const refusals: FieldError[] = [];
    const matches: PolicyMatch[] = [];
    for (const [{ name }, ruling] of rulings) {
      if (ruling.type === 'failed') {
        const { problem, detail } = ruling;
        this.services.onFailure({ policy: name, request, problem, detail });
        refusals.push({
          path: [],
          ...refusal('policy-unchecked', { policy: name }),
        });
      } else if (ruling.type === 'matched') {
        const { effect, message, approvers, fieldPath: path = [] } = ruling;
        if (effect === 'deny')
          refusals.push({ path, ...refusal('policy-denied', { message }) });
        else matches.push({ name, effect, message, approvers });
      }
    }
    if (refusals.length) throw new RefusedError(refusals);
    return matches;
  }
}
