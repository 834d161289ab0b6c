/*
 * Crossplane's own fields in a spec that was pasted or linked. Those that the API accepts are kept,
 * in the place where this kind of resource has them. The others are named.
 */

import {
  COMPOSITION_FIELDS,
  formatPath,
  impliedFields,
  isCrossplaneField,
  isJsonObject,
  sameValue,
  settableFields,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
  type MachineryShape,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Draft, LeftOut } from './draft';

type Offering = Pick<OfferingDetail, 'scope' | 'namespaced' | 'schema'>;

const WRITTEN_BY_CROSSPLANE = ['claimRef', 'resourceRef', 'resourceRefs'];

function shapeOf({ scope, namespaced }: Offering): MachineryShape {
  if (scope !== 'LegacyCluster') return 'modern';
  return namespaced ? 'claim' : 'legacy';
}

/** A spec without Crossplane's own fields. */
export function authoredSpec(spec: JsonObject, schema: JsonSchema): JsonObject {
  return Object.fromEntries(
    Object.entries(spec).filter(([key]) => !isCrossplaneField(schema, key)),
  );
}

/** Crossplane's fields in a spec, from both the layout of version 1 and that of version 2. */
function fieldsIn(spec: JsonObject, schema: JsonSchema) {
  return Object.entries(spec)
    .filter(([key]) => isCrossplaneField(schema, key))
    .flatMap(([key, value]): [string[], JsonValue | undefined][] =>
      key === 'crossplane' && isJsonObject(value)
        ? Object.entries(value).map(([inner, member]) => [[key, inner], member])
        : [[[key], value]],
    )
    .filter(([, value]) => value !== null)
    .map(([path, value]) => ({
      key: path[path.length - 1],
      field: formatPath(['spec', ...path]),
      value,
    }));
}

function compositionIn(ref: JsonValue | undefined): string | undefined {
  const name =
    isJsonObject(ref) && Object.keys(ref).length === 1 ? ref.name : ref;
  return typeof name === 'string' ? name : undefined;
}

/** `use` says what the spec is for: a copy takes none of these fields, and an edit changes none. */
export function splitSpec(
  whole: JsonObject,
  offering: Offering,
  use: 'request' | 'copy' | 'edit',
) {
  const shape = shapeOf(offering);
  const settable =
    shape === 'modern' ? COMPOSITION_FIELDS : settableFields[shape];
  const fields = fieldsIn(whole, offering.schema);
  const follows = fields.some(
    ({ key, value }) =>
      key === 'compositionUpdatePolicy' && value === 'Automatic',
  );
  const kept: JsonObject = {};

  function objection(
    key: string,
    value: JsonValue | undefined,
  ): LeftOut['why'] | undefined {
    if (
      WRITTEN_BY_CROSSPLANE.includes(key) ||
      (follows && key === 'compositionRevisionRef')
    )
      return 'managed';
    if (key === 'crossplane' || !isCrossplaneField({}, key)) return 'malformed';
    if (use === 'edit') return 'notEditable';
    if (!settable.includes(key)) return 'notSettable';
    if (key === 'compositionRef' && compositionIn(value) === undefined)
      return 'malformed';
    if (key in kept && !sameValue(kept[key], value)) return 'malformed';
    const ordinary =
      key === 'compositionRef' ||
      (follows && key === 'compositionUpdatePolicy');
    return use === 'copy' && !ordinary ? 'notCopied' : undefined;
  }

  const leftOut: LeftOut[] = [];
  for (const { key, field, value } of fields) {
    const why = objection(key, value);
    if (!why) kept[key] = value ?? null;
    // Nobody who copies a resource has asked for what Crossplane wrote in it.
    else if (use !== 'copy' || why !== 'managed') leftOut.push({ field, why });
  }
  const { compositionRef, ...others } = kept;
  return {
    spec: authoredSpec(whole, offering.schema),
    composition: compositionIn(compositionRef),
    crossplaneFields: use === 'request' ? others : {},
    leftOut,
  };
}

/** Crossplane's fields as members of this offering's spec. */
export function placedInSpec(
  fields: JsonObject | undefined,
  offering: Offering,
): JsonObject {
  if (!fields || Object.keys(fields).length === 0) return {};
  return shapeOf(offering) === 'modern' ? { crossplane: fields } : fields;
}

/** Those that the backend adds to a new resource by itself. */
export function addedByPortal(
  { name, base }: Pick<Draft, 'name' | 'base'>,
  offering: Offering,
): JsonObject {
  return name.trim() && !base
    ? impliedFields(shapeOf(offering), name.trim())
    : {};
}
