import type {
  Cause,
  CauseCode,
  JsonObject,
  ObjectName,
  ResourceEvent,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Blocker } from '../blockers';
import type { Limits } from '../health/limits';
import type { Trouble } from '../health/memory';
import type { Tree } from '../tree';

/** The parts of a cause. Its sentence is `claim: “quote”; remedy.` */
export interface Finding {
  code: CauseCode;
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
  /** What `claim` names besides the object. `case` tells apart the cases of one code. */
  params?: Record<string, string | undefined>;
  /** What resources with this very trouble share. Defaults to the kind and the gist of the message. */
  shared?: string;
}

/** What memory and time make of a tree in which nothing reports an error. The first four are failures. */
export type Standing =
  | 'no-longer-ready'
  | 'silent'
  | 'overdue'
  | 'keeps-failing'
  | 'in-grace'
  | 'unconfirmed';

/** What is known besides the tree. Only a caller's own read has the last two, so they may change the words but never the actor. */
export interface Evidence {
  now: number;
  blockers: Blocker[];
  limits?: Limits;
  standing?: Standing;
  lastTrouble?: Trouble;
  /** Whether the value for which a part is invalid is one that the request gave. */
  valueWasRequested?: boolean;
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
