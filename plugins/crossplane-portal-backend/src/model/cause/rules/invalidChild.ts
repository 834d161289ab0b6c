import type {
  JsonObject,
  JsonValue,
  ResourceEvent,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { named, type CauseRule } from '../Finding';

const ONLY_IN_EVENTS =
  /^Unsynced resources: |some resources were invalid, check events/;
const NOT_APPLIED = /cannot apply composed resource "([^"]+)":? (.*)/s;
const MALFORMED =
  /is invalid|invalid name|failed to create typed patch|field not declared in schema/;

/** Whether Crossplane gives the reason for this error only in an event. */
export function needsEvents(message = ''): boolean {
  return ONLY_IN_EVENTS.test(message);
}

function reasonOf(message: string, events: ResourceEvent[] = []): string {
  if (!needsEvents(message)) return message;
  // Events outlive their trouble, so where the XR names its invalid children, only theirs count.
  const unsynced = /^Unsynced resources: (.*)/
    .exec(message)?.[1]
    .split(/[\s,]+/);
  const event = events.find(
    ({ type, message: text }) =>
      type === 'Warning' &&
      (unsynced?.includes(NOT_APPLIED.exec(text)?.[1] ?? '') ??
        MALFORMED.test(text)),
  );
  return event?.message ?? message;
}

function holds(value: JsonValue | undefined, text: string): boolean {
  return typeof value === 'object' && value !== null
    ? Object.values(value).some(member => holds(member, text))
    : String(value) === text;
}

/** Whether the refused value is one that the request gave. */
export function isRequestedValue(
  message: string,
  events: ResourceEvent[],
  spec: JsonObject,
): boolean {
  const reason = reasonOf(message, events);
  const [, text, number] =
    /(?:Invalid|Unsupported) value: (?:"([^"]+)"|(-?[\d.]+))/.exec(reason) ??
    [];
  // A failed CEL rule prints the field's type in the place of its value.
  return (
    !/^(string|object|array)$/.test(text) &&
    !!(text ?? number) &&
    holds(spec, text ?? number)
  );
}

export const invalidChild: CauseRule = (fault, evidence) => {
  const { ref, object, children, message } = fault;
  if (object.role !== 'composite') return undefined;
  if (
    !needsEvents(message) &&
    !(NOT_APPLIED.test(message) && MALFORMED.test(message))
  )
    return undefined;

  const reason = reasonOf(message, evidence.events);
  const [, logicalName, quote] = NOT_APPLIED.exec(reason) ?? [];
  const words = reason.split(/[^\w.-]+/);
  // A child that was never accepted has no object, only a reference.
  const child = children.find(branch =>
    branch.object
      ? logicalName && branch.object.logicalName === logicalName
      : reason.includes(branch.ref.kind) && words.includes(branch.ref.name),
  )?.ref;
  const requested = evidence.valueWasRequested;
  return {
    code: 'invalid-child',
    title: 'A composed object is invalid',
    actor: requested ? 'requester' : 'platform',
    object: child ?? ref,
    claim: `The cluster rejects ${child ? named(child) : `a part of ${named(ref)}`} as invalid`,
    quote,
    detail: reason,
    remedy: requested
      ? 'the requester must change that value'
      : 'the platform team must fix the Composition',
  };
};
