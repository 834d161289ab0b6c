import { toError } from '@backstage/errors';
import type { ChangePolicy } from '@crossplane-portal/plugin-crossplane-portal-node';
import { z } from 'zod';
import { verdictKeys, withApprovers } from '../../config/policyConfig';
import { withinSeconds } from '../../model/withinSeconds';
import type { Policy } from './Policy';

const TIMEOUT_SECONDS = 5;

const verdict = withApprovers(
  z.object({ ...verdictKeys, fieldPath: z.array(z.string()).optional() }),
);

/** An adopter's policy, behind a guard. Its errors are only logged, since they may quote its own credentials. */
export function addedPolicy(policy: ChangePolicy): Policy {
  return {
    name: policy.name,
    uses: fact => fact !== 'namespaceAfter' || !!policy.usesNamespaceCost,
    appliesTo: () => true,
    async judge(change) {
      try {
        const given = await withinSeconds(TIMEOUT_SECONDS, signal =>
          policy.judge(structuredClone(change), { signal }),
        );
        return given === undefined
          ? { type: 'passed' }
          : { type: 'matched', ...verdict.parse(given) };
      } catch (error) {
        return {
          type: 'failed',
          problem: "its code failed, as the backend's log shows",
          detail: toError(error).message,
        };
      }
    },
  };
}
