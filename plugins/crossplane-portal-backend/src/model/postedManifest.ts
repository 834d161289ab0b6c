import {
  isJsonObject,
  parseYaml,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { refuse } from './errors';
import { stringAt } from './kubeObject';

/** The manifest in a request's `field`, which may be an object or YAML text. */
export function postedManifest(
  field: string,
  kind: string,
  given: string | JsonObject,
): JsonObject {
  const { value, error } =
    typeof given === 'string' ? parseYaml(given) : { value: given, error: '' };
  if (error) refuse([field], error);
  if (!isJsonObject(value))
    refuse([field], `Give a ${kind}'s manifest, as YAML or JSON.`);
  const found = stringAt(value, 'kind');
  if (found !== kind)
    refuse(
      [field, 'kind'],
      `Expected "${kind}", and found ${found ? `"${found.slice(0, 63)}"` : 'none'}.`,
    );
  return value;
}
