import { toError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { isOutdatedPatch } from '../kube/jsonPatch';
import { isUnconfirmed } from '../kube/KubeError';
import { applyEdits } from '../model/edits';
import { BusyError, coded, UnconfirmedError } from '../model/errors';
import { explainRefusal } from './fieldErrors';
import { scrubberFor, type Plan } from './Plan';

const ATTEMPTS = 8;

/** Another write reached the object between our read and our patch. The caller sees this only after the last attempt. */
class LostRace extends BusyError {
  constructor(name: string) {
    const { message, ...coding } = refusal('keeps-changing', { name });
    super(message);
    Object.assign(this, coding);
  }
}

export const isLostRace = (error: unknown) => error instanceof LostRace;

/** Crossplane writes to a spec too, so work whose patch loses the race is done again, from its read on. */
export async function retryingLostRaces<Result>(
  work: () => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!isLostRace(error) || attempt >= ATTEMPTS) throw error;
    }
  }
}

function unconfirmed(plan: Plan, error: unknown): Error {
  const reason = toError(error).message;
  return coded(
    UnconfirmedError,
    plan.action === 'create'
      ? refusal('create-unconfirmed', {
          name: plan.location.address.name,
          reason: plan.scrub(reason),
        })
      : refusal('change-unconfirmed', {
          name: plan.resource.address.name,
          reason: scrubberFor(plan)(reason),
        }),
  );
}

/** What to throw where carrying out a plan has failed. The API server's verdict on a spec becomes errors on its fields. */
export function explainFailure(plan: Plan, error: unknown): unknown {
  if (isUnconfirmed(error)) return unconfirmed(plan, error);
  if (plan.action === 'create')
    return explainRefusal(error, plan.manifest, plan.scrub);
  if (plan.action !== 'update') return error;
  if (isOutdatedPatch(error)) return new LostRace(plan.resource.address.name);
  const patched = applyEdits({ spec: plan.resource.spec }, plan.edits);
  return explainRefusal(error, patched, plan.scrub);
}
