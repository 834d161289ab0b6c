/*
 * The spec editor's state, kept outside React so that a keystroke renders only the fields whose
 * slice of it changed. Only `EditorInputs` are ever set. Messages, open sections and validity are
 * derived from them after each change.
 */

import {
  formatPath,
  specField,
  valueAt,
  withRequiredObjects,
  type FieldError,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ErrorText } from '../../translation/useErrorText';
import { createStore } from '../store';
import type { FormWidgets } from '../widgets';
import { placeErrors } from './errorPlacement';
import { formerPath } from './formerPath';
import { standingErrors } from './serverErrors';
import { effectiveValue, withValue } from './specEdits';
import { specErrors, type Translate } from './specErrors';

/** The spec to send for what the editor holds. */
export function completeSpec(schema: JsonSchema, spec: JsonObject): JsonObject {
  return withRequiredObjects(schema, spec) as JsonObject;
}

export interface EditorInputs {
  /** Paths start here. `parked` holds the values of map rows with no usable key yet. */
  values: { spec: JsonObject; parked: JsonObject };
  /** The server's errors, with the spec that they were about. */
  refused: { errors: FieldError[]; spec: JsonObject };
  /** Inputs whose text is not part of the value, such as unreadable YAML. */
  unreadable: ReadonlyMap<string, ValuePath>;
  attempted: boolean;
  /** The fields whose `x-ui-visible-when` is false, or `all` of those that have one until that is known. */
  hidden: ReadonlySet<string> | 'all';
  /** The field that a search is leading to. */
  searchTarget?: ValuePath;
}

export interface EditorState extends EditorInputs {
  messages: Map<string, string>;
  /** Every path on the way to something that has to be on screen. */
  unfolded: Set<string>;
  valid: boolean;
}

export function createEditor(options: {
  schema: JsonSchema;
  spec: JsonObject;
  base?: JsonObject;
  widgets: FormWidgets;
  t: Translate;
  errorText?: ErrorText;
  onChange(spec: JsonObject): void;
}) {
  const { schema, base, widgets } = options;
  const root = specField(schema);
  const valuesSchema: JsonSchema = { additionalProperties: schema };

  function derive(inputs: EditorInputs): EditorState {
    const { values, refused, attempted } = inputs;
    const ownErrors = specErrors(
      schema,
      values.spec,
      base,
      options.t,
      options.errorText,
    );
    // Until the user tries to go on, only what was typed can be wrong.
    const ownErrorsToShow = ownErrors.filter(({ path }) => {
      const value = valueAt(values, path);
      return (
        attempted ||
        (value !== undefined && value !== '' && typeof value !== 'object')
      );
    });
    const serverErrorsToShow = standingErrors(
      schema,
      refused,
      values.spec,
      options.errorText,
    );
    const shown = placeErrors(
      root,
      values.spec,
      [...ownErrorsToShow, ...serverErrorsToShow],
      widgets,
    );
    const messages = new Map<string, string>();
    for (const { path, message } of shown) {
      const earlier = messages.get(formatPath(path));
      if (earlier?.includes(message)) continue;
      messages.set(
        formatPath(path),
        earlier ? `${earlier} ${message}` : message,
      );
    }
    const targets = [
      ...shown.map(({ path }) => path),
      ...inputs.unreadable.values(),
      inputs.searchTarget ?? [],
    ];
    const unfolded = new Set(
      targets.flatMap(path =>
        path.map((_, i) => formatPath(path.slice(0, i + 1))),
      ),
    );
    const valid = ownErrors.length === 0 && inputs.unreadable.size === 0;
    return { ...inputs, messages, unfolded, valid };
  }

  const store = createStore(
    derive({
      values: { spec: options.spec, parked: {} },
      refused: { errors: [], spec: {} },
      unreadable: new Map(),
      attempted: false,
      hidden: 'all',
    }),
  );
  const update = (change: Partial<EditorInputs>) =>
    store.set(derive({ ...store.get(), ...change }));
  const schemaFor = (path: ValuePath) =>
    path[0] === 'spec' ? valuesSchema : undefined;

  return {
    store,
    root,
    widgets,
    update,
    editing: !!base,
    read: (path: ValuePath) => valueAt(store.get().values, path),
    /** In an edit, what this field held when it was read. */
    original(path: ValuePath) {
      if (!base) return undefined;
      const old = { spec: base };
      return valueAt(
        old,
        formerPath(schemaFor(path), path, store.get().values, old),
      );
    },
    effective: (path: ValuePath) =>
      effectiveValue(schemaFor(path), store.get().values, path),
    write(path: ValuePath, value: JsonValue | undefined) {
      const before = store.get().values;
      const values = withValue(
        schemaFor(path),
        before,
        path,
        value,
      ) as EditorInputs['values'];
      update({ values });
      if (values.spec !== before.spec) options.onChange(values.spec);
    },
    setUnreadable(id: string, path: ValuePath | undefined) {
      const unreadable = new Map(store.get().unreadable);
      if (path) unreadable.set(id, path);
      else unreadable.delete(id);
      update({ unreadable });
    },
  };
}

export type Editor = ReturnType<typeof createEditor>;
