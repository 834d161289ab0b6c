/* This file brings in CEL, so it is loaded only for a schema whose hints have some. */

import {
  contextValuesIn,
  formatPath,
  hiddenPathsIn,
  sameValue,
  valueAt,
  withRequiredObjects,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
  type RequestContext,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { formerPath } from './formerPath';
import { withValue } from './specEdits';

type Maybe = JsonValue | undefined;

/** Until the namespace is known, only what hangs on the name has a value. */
const NO_CONTEXT: RequestContext = {
  namespaceObject: null,
  owner: '',
  environment: '',
  user: '',
};

/**
 * Keeps one form's spec in step with its hints. A value from context follows that context until the
 * user changes it. What was typed into a field that hides is put aside, and returns with the field.
 */
export class HintFollower {
  /** What this last put into each place. */
  readonly #filled = new Map<string, Maybe>();
  readonly #putAside = [] as { path: ValuePath; value: Maybe }[];

  constructor(private readonly schema: JsonSchema) {}

  /** The places that are hidden, and those of them whose value is new and so must not be sent. */
  hiddenIn(spec: JsonObject, base?: JsonObject) {
    const whole = withRequiredObjects(this.schema, spec) as JsonObject;
    const baseValueAt = (path: ValuePath) =>
      base && valueAt(base, formerPath(this.schema, path, spec, base));
    const paths = hiddenPathsIn(this.schema, whole, baseValueAt);
    const changed = paths
      .map(path => ({ path, was: baseValueAt(path) }))
      .filter(({ path, was }) => !sameValue(valueAt(spec, path), was));
    return { paths, changed };
  }

  /** `name` is given for a new resource. An edit gets no value that its user did not choose. */
  follow(
    given: JsonObject,
    around: { base?: JsonObject; name?: string; context?: RequestContext },
  ): { spec: JsonObject; hidden: ValuePath[] } {
    const { base, name, context } = around;
    let spec = given;
    for (const { path, value } of this.#putAside.splice(0))
      spec = this.#with(spec, path, value);
    if (name !== undefined) spec = this.#fill(spec, name, context);

    const { paths, changed } = this.hiddenIn(spec, base);
    for (const { path, was } of changed) {
      // A row can move meanwhile, and another take its place.
      if (!path.some(step => typeof step === 'number'))
        this.#putAside.push({ path, value: valueAt(spec, path) });
      spec = this.#with(spec, path, was);
    }
    return { spec: sameValue(spec, given) ? given : spec, hidden: paths };
  }

  #fill(given: JsonObject, name: string, context?: RequestContext) {
    const whole = withRequiredObjects(this.schema, given) as JsonObject;
    const values = contextValuesIn(this.schema, whole, {
      ...(context ?? NO_CONTEXT),
      name,
    });
    let spec = given;
    for (const { path, locked, ...result } of values) {
      const key = formatPath(path);
      const found = result.type === 'value' ? result.value : null;
      const value = found === null || found === '' ? undefined : found;
      const current = valueAt(spec, path);
      const follows =
        locked ||
        sameValue(current, this.#filled.get(key)) ||
        sameValue(current, value);
      if (!follows) continue;
      this.#filled.set(key, value);
      spec = this.#with(spec, path, value);
    }
    return spec;
  }

  #with(spec: JsonObject, path: ValuePath, value: Maybe): JsonObject {
    return sameValue(valueAt(spec, path), value)
      ? spec
      : (withValue(this.schema, spec, path, value) as JsonObject);
  }
}
