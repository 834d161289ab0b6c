import type {
  Cause,
  JsonObject,
  ObjectName,
  ResourceEvent,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Blocker } from '../blockers';
import type { Tree } from '../tree';

/** The parts of a cause. Its sentence is `claim: “quote”; remedy.` */
export interface Finding {
  code: string;
  /** The same for every resource with this code, so anyone may see it. */
  title: string;
  actor: Cause['actor'];
  object: ObjectName;
  claim: string;
  /** The part of `detail` to quote, where that is not all of it. */
  quote?: string;
  /** The object's own message. */
  detail?: string;
  remedy: string;
  /** What resources with this very trouble share. Defaults to the kind and the gist of the message. */
  shared?: string;
}

/** What is known besides the tree. The index alone has the first two. */
export interface Evidence {
  now: number;
  blockers: Blocker[];
  /** Of the object at fault, newest first. */
  events?: ResourceEvent[];
  /** The resource's own spec. */
  spec?: JsonObject;
}

/** An object that reports an error. */
export interface Fault extends Tree {
  message: string;
}

/** Explains the errors that it knows, and returns nothing for others. */
export type CauseRule = (
  fault: Fault,
  evidence: Evidence,
) => Finding | undefined;

export function named({ kind, name }: ObjectName): string {
  return `${kind} ${name}`;
}

export function minutesSince(time: string, { now }: Evidence): number {
  return (now - Date.parse(time)) / 60_000;
}
