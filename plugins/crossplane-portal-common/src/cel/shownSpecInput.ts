import type { CelInput } from '@bufbuild/cel';
import { replaceSecrets, withDefaults } from '../schema';
import { REDACTED, type JsonObject, type JsonSchema } from '../wire';
import { celInputOf } from './celInputOf';

/** A spec as its readers see it, so that no result can tell anything of a masked value. */
export function shownSpecInput(spec: JsonObject, schema: JsonSchema): CelInput {
  // Defaults first, so that a default password is masked as a stored one is.
  const stored = withDefaults(schema, spec) as JsonObject;
  return celInputOf(
    replaceSecrets(schema, stored, () => REDACTED),
    schema,
  );
}
