import type {
  Condition,
  JsonObject,
  TreeNode,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** An object to be judged. It may be one that is wrapped in another, so its metadata is unchecked. */
export interface ObjectToJudge {
  apiVersion: string;
  kind: string;
  role: TreeNode['role'];
  json: JsonObject;
  conditions: Condition[];
}

export interface Reading {
  state: 'ready' | 'pending' | 'error' | 'paused';
  message?: string;
  /** With `pending`: it goes on working while a change is rolled out, so this is no outage. */
  rollingOut?: true;
}

/** How one family of objects reports its state. It returns nothing for an object of another family. */
export type Convention = (subject: ObjectToJudge) => Reading | undefined;

export const READY: Reading = { state: 'ready' };

export function pending(why?: Condition | string): Reading {
  return {
    state: 'pending',
    message: typeof why === 'string' ? why : why?.message,
  };
}

export function rollingOut(message: string): Reading {
  return { state: 'pending', message, rollingOut: true };
}

export function error(why: Condition | string): Reading {
  return {
    state: 'error',
    message:
      typeof why === 'string'
        ? why
        : why.message || why.reason || `${why.type} is ${why.status}`,
  };
}

/** The first condition that has this status and one of these types. */
export function conditionThatIs(
  { conditions }: ObjectToJudge,
  status: Condition['status'],
  ...types: string[]
): Condition | undefined {
  return conditions.find(
    condition => condition.status === status && types.includes(condition.type),
  );
}
