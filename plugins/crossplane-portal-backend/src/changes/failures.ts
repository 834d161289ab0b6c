import { hasStatus } from '../kube/KubeError';
import { applyEdits } from '../model/edits';
import { explainRefusal } from './fieldErrors';
import type { Plan } from './Plan';

const ATTEMPTS = 8;

/** Another write reached the object between our read and our patch. */
class LostRace extends Error {
  constructor(readonly refusal: unknown) {
    super('The object has changed since it was read');
  }
}

/** Crossplane writes often, so work whose patch loses the race is done again, from its read on. */
export async function retryingLostRaces<Result>(
  work: () => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof LostRace)) throw error;
      if (attempt >= ATTEMPTS) throw error.refusal;
    }
  }
}

/** What to throw where carrying out a plan has failed. The API server's verdict on a spec becomes errors on its fields. */
export function explainFailure(plan: Plan, error: unknown): unknown {
  if (plan.action === 'create')
    return explainRefusal(error, plan.manifest, plan.scrub);
  if (plan.action !== 'update') return error;
  const patched = applyEdits({ spec: plan.resource.spec }, plan.edits);
  const refusal = explainRefusal(error, patched, plan.scrub);
  return hasStatus(error, 409) && error.reason === 'Conflict'
    ? new LostRace(refusal)
    : refusal;
}
