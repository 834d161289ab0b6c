/*
 * A secret input is a field that refers to a Secret, for which the form takes
 * the value itself. The value goes into a new Secret and never into the spec.
 */
import {
  formatPath,
  refusal,
  sameValue,
  valueAt,
  type CreateRequest,
  type FieldPath,
  type JsonObject,
  type JsonSchema,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { applyEdits } from './edits';
import { RefusedError } from './errors';
import type { ResourceLocation } from './resource';

/** A value from the user, and the new Secret that will hold it. */
export interface PlannedSecret {
  path: FieldPath;
  name: string;
  key: string;
  value: string;
}

/** The Secret references marked `x-ui-widget: secret`: a Secret's name, or an object with a `name`. */
export function secretInputsOf(
  schema: JsonSchema,
  path = ['spec'],
): { path: string[]; schema: JsonSchema }[] {
  if (
    schema['x-ui-widget'] === 'secret' &&
    (schema.type === 'string' || schema.properties?.name)
  )
    return [{ path, schema }];
  return Object.entries(schema.properties ?? {}).flatMap(([key, child]) =>
    secretInputsOf(child, [...path, key]),
  );
}

/** `shop-admin-password-ref` for `adminPasswordRef`, numbered where two fields would share a name. */
function secretNameOf(
  resource: string,
  path: string[],
  taken: Set<string>,
): string {
  const words = path
    .join('-')
    .slice(-80)
    .replace(/([a-z0-9])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['secret'];
  const name = [resource, ...words].join('-');
  return taken.has(name) ? `${name}.${taken.size + 1}` : name;
}

/** Names a Secret for each value, and points the spec at it. */
export function planSecrets(
  { placement, address }: Pick<ResourceLocation, 'placement' | 'address'>,
  request: CreateRequest,
): { spec: JsonObject; secrets: PlannedSecret[] } {
  const marked = secretInputsOf(placement.schema);
  const taken = new Set<string>();
  let { spec } = request;
  const secrets = (request.secretInputs ?? []).map(({ path, value }) => {
    const field = marked.find(input => sameValue(input.path, path));
    if (!field)
      throw new RefusedError([
        {
          path: ['secretInputs'],
          ...refusal('not-a-secret-input', { field: formatPath(path) }),
        },
      ]);
    if (!placement.namespace)
      throw new RefusedError([
        {
          path,
          ...refusal('secret-needs-namespace'),
        },
      ]);
    if (valueAt({ spec }, path) !== undefined)
      throw new RefusedError([
        {
          path,
          ...refusal('secret-given-twice'),
        },
      ]);

    const inner = field.path.slice(1);
    const name = secretNameOf(address.name, inner, taken);
    taken.add(name);
    const { properties = {}, type } = field.schema;
    const key =
      typeof properties.key?.default === 'string'
        ? properties.key.default
        : 'password';
    const reference = {
      name,
      ...(properties.key && { key }),
      ...(properties.namespace && { namespace: placement.namespace }),
    };
    spec = applyEdits(spec, [
      { path: inner, value: type === 'string' ? name : reference },
    ]);
    return { path, name, key, value };
  });
  return { spec, secrets };
}
