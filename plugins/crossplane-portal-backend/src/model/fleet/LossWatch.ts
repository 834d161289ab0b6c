import type { ObjectName } from '@crossplane-portal/plugin-crossplane-portal-common';
import { isBehind, isReady, isStamped } from '../health/health';
import type { IndexedObject } from '../IndexedObject';
import { objectKey } from '../kinds';
import { findCondition } from '../kubeObject';
import type { Tree } from '../tree';

/** A part that is deleted and made again under its name can outlast its XR's reconcile. */
const LINGER_MS = 60_000;

export interface DroppedPart {
  ref: ObjectName;
  /** Absent for a Secret, and for what could not be read. */
  uid?: string;
}

interface Move {
  parts: DroppedPart[];
  /** When Crossplane had composed the XR with its new revision. */
  composedAt?: number;
}

/** Follows XRs from one revision to the next, and says which of their parts they drop on the way. */
export class LossWatch {
  /** Each is the index's own object, so this costs no copy. */
  readonly #last = new Map<string, IndexedObject>();
  readonly #moves = new Map<string, Move>();

  /** Takes a resource's key and its XR's tree, whenever that changes. */
  observe(key: string, tree: Tree | undefined, now: number): DroppedPart[] {
    const last = this.#last.get(key);
    if (!tree || tree.object.deletion) {
      this.#last.delete(key);
      this.#moves.delete(key);
      return [];
    }
    const { object: xr, children } = tree;
    this.#last.set(key, xr);
    const [before, after] = [last?.composition, xr.composition];
    if (last?.uid !== xr.uid || before?.name !== after?.name) {
      this.#moves.delete(key);
      return [];
    }
    const moved = !!before?.revision && before.revision !== after?.revision;
    if (!moved && !this.#moves.has(key)) return [];

    const present = new Map(
      children.map(({ ref, object }) => [objectKey(ref), object]),
    );
    if (moved) {
      const parts = (last.refs ?? []).map(given => {
        const ref = { ...given, namespace: xr.namespace ?? given.namespace };
        return { ref, uid: present.get(objectKey(ref))?.uid };
      });
      // An XR that was not ready may refer to parts that it never had.
      const had = parts.filter(
        ({ ref, uid }) => uid || isReady(last) || ref.kind === 'Secret',
      );
      this.#moves.set(key, { parts: had });
    }
    const move = this.#moves.get(key);
    // After that, a part goes because of an edit.
    const over =
      move?.composedAt !== undefined && xr.generation !== last.generation;
    if (!move || over || now > (move.composedAt ?? now) + LINGER_MS) {
      this.#moves.delete(key);
      return [];
    }

    const dropped = move.parts.filter(({ ref, uid }) => {
      const part = present.get(objectKey(ref));
      return (
        !present.has(objectKey(ref)) ||
        (!!uid && !!part && (part.uid !== uid || !!part.deletion))
      );
    });
    move.parts = move.parts.filter(part => !dropped.includes(part));
    if (
      findCondition(xr.conditions, 'Synced')?.status === 'True' &&
      isStamped(xr) &&
      !isBehind(xr)
    )
      move.composedAt ??= now;
    return dropped;
  }
}
