/*
 * What differs between a resource and its counterpart, and what of that may be carried over.
 * It sees only masked specs.
 */
import {
  acceptsOtherKeys,
  isJsonObject,
  isLocked,
  sameValue,
  specField,
  valueAt,
  type Difference,
  type Field,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { applyEdits } from '../edits';
import { objectAt } from '../kubeObject';
import { redactedPathsIn } from '../redaction';
import { secretInputsOf } from '../secretInputs';

type Maybe = JsonValue | undefined;
type Withheld = Difference['withheld'];

/** Stands for whatever lies below a node that takes any shape. */
const ANYTHING = specField({ 'x-kubernetes-preserve-unknown-fields': true });

function memberOf(field: Field, key: string): Field | undefined {
  return (
    field.children().find(child => child.key === key) ??
    field.element() ??
    (acceptsOtherKeys(field.schema) ? ANYTHING : undefined)
  );
}

function ownReason(field: Field): Withheld {
  if (isLocked(field.schema)) return 'locked';
  if (field.immutable) return 'immutable';
  // Such a field can be an action's trigger, which would fire in the counterpart.
  return field.hidden ? 'hidden' : undefined;
}

/** Why a value cannot be carried over whole. */
function reasonWithin(field: Field | undefined, value: Maybe): Withheld {
  if (value === undefined) return undefined;
  if (!field) return 'unknown';
  let inner: Withheld[] = [];
  if (Array.isArray(value))
    inner = value.map(item => reasonWithin(field.element() ?? ANYTHING, item));
  else if (isJsonObject(value))
    inner = Object.entries(value).map(([key, member]) =>
      reasonWithin(memberOf(field, key), member),
    );
  return ownReason(field) ?? inner.find(Boolean);
}

/** `schema` is the counterpart's. A list is one field, and so is an object that only one side has. */
export function differencesOf(
  schema: JsonSchema,
  specs: { source: JsonObject; counterpart: JsonObject },
): Difference[] {
  // The Secret that one of these names is not in the other namespace.
  const secretRefs = secretInputsOf(schema).map(({ path }) => path);

  function visit(
    field: Field | undefined,
    path: string[],
    before: Maybe,
    after: Maybe,
  ): Difference[] {
    const hasMask = [before, after].some(v => redactedPathsIn(v, []).length);
    if (!hasMask && sameValue(before, after)) return [];
    const refs = secretRefs.filter(ref =>
      path.every((step, i) => step === ref[i]),
    );
    const holdsSecret =
      hasMask ||
      refs.some(ref =>
        [before, after].some(v => valueAt(v, ref.slice(path.length))),
      );
    const withheld = holdsSecret
      ? 'masked'
      : (reasonWithin(field, after) ?? reasonWithin(field, before));
    const sides = [before, after].filter(side => side !== undefined);
    const opens =
      field &&
      !ownReason(field) &&
      !refs.some(ref => ref.length === path.length) &&
      sides.every(isJsonObject) &&
      (sides.length === 2 || withheld);
    if (!opens) return [{ path, before, after, withheld }];
    return Object.keys({ ...objectAt(after), ...objectAt(before) }).flatMap(
      key =>
        visit(
          memberOf(field, key),
          [...path, key],
          valueAt(before, [key]),
          valueAt(after, [key]),
        ),
    );
  }
  return visit(specField(schema), ['spec'], specs.counterpart, specs.source);
}

/** What a request for a counterpart that does not exist starts from. */
export function carriedSpec(differences: Difference[]): JsonObject {
  const edits = differences
    .filter(({ withheld }) => !withheld)
    .map(({ path, after }) => ({ path, value: after }));
  return objectAt(applyEdits({}, edits), 'spec');
}
