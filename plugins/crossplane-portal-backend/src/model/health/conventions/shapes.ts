/* The few shapes in which most operators report, to build a kind's convention from. */
import {
  valueAt,
  type FieldPath,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { kindKey } from '../../kinds';
import {
  arrayAt,
  conditionsOf,
  findCondition,
  stringAt,
} from '../../kubeObject';
import {
  conditionThatIs,
  error,
  pending,
  READY,
  type Convention,
  type ObjectToJudge,
  type Reading,
} from './Convention';
import { isUnobserved, UNOBSERVED } from './operator';

/** One convention out of several, each for some kinds of an API group. */
export function forKinds(
  ...rows: [group: string, kinds: string[], convention: Convention][]
): Convention {
  const byKind = new Map(
    rows.flatMap(([group, kinds, convention]) =>
      kinds.map(kind => [group ? `${kind}.${group}` : kind, convention]),
    ),
  );
  return subject => byKind.get(kindKey(subject))?.(subject);
}

/** For a kind that sets its condition to `Unknown` while it works, so that `False` is a failure unless the reason says that it waits. */
export function byCondition(
  type: string,
  {
    waiting = [],
    failures = [],
  }: {
    waiting?: string[];
    /** Conditions that are true when something is wrong. */ failures?: string[];
  } = {},
) {
  return (subject: ObjectToJudge): Reading => {
    const failure = conditionThatIs(subject, 'True', ...failures);
    const main = failure ?? findCondition(subject.conditions, type);
    if (main && (failure || main.status === 'False'))
      return waiting.includes(main.reason ?? '') ? pending(main) : error(main);
    if (main?.status !== 'True') return pending(main);
    return isUnobserved(subject) ? UNOBSERVED : READY;
  };
}

/** For a kind that has one word for its state, in a field of its status. Any other word means that it is under way. */
export function byWord(
  field: string,
  words: {
    ready: string[];
    failed: string[];
    /** Where under `status` it explains itself. */ why?: FieldPath;
  },
) {
  return ({ json }: ObjectToJudge): Reading => {
    const word = stringAt(json, 'status', field);
    if (!word) return pending();
    if (words.ready.includes(word)) return READY;
    const why = stringAt(json, 'status', ...(words.why ?? ['message']));
    const message = why ? `${word}: ${why}` : word;
    return words.failed.includes(word) ? error(message) : pending(message);
  };
}

/** The conditions of each item of a list in the status, such as a route's parents. A controller can leave those about an earlier spec behind. */
export function conditionsOfEach(json: JsonValue, list: string) {
  const generation = Number(valueAt(json, ['metadata', 'generation']) ?? 0);
  return arrayAt(json, 'status', list)
    .flatMap(status => conditionsOf({ status }))
    .filter(
      ({ observedGeneration = generation }) => observedGeneration >= generation,
    );
}
