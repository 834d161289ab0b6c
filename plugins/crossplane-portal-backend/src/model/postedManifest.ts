import {
  isJsonObject,
  parseYaml,
  refusal,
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
  if (error) refuse([field], refusal('manifest-invalid', { problem: error }));
  if (!isJsonObject(value))
    refuse([field], refusal('manifest-missing', { kind }));
  const found = stringAt(value, 'kind');
  if (found !== kind)
    refuse(
      [field, 'kind'],
      found
        ? refusal('manifest-of-another-kind', {
            kind,
            found: found.slice(0, 63),
          })
        : refusal('manifest-without-kind', { kind }),
    );
  return value;
}
