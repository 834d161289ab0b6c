import {
  matchesPreset,
  specField,
  type JsonObject,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** Whether a preset and the request's context are all that a new spec needs, so that its settings can start folded. */
export function presetsSuffice(
  { schema, presets = [] }: OfferingDetail,
  spec: JsonObject,
): boolean {
  const needed = specField(schema)
    .children()
    .filter(
      field => field.required && field.schema['x-ui-default'] === undefined,
    );
  return (
    !needed.length &&
    // What a link or a draft filled in must be seen.
    !Object.keys(spec).length &&
    presets.some(preset => matchesPreset(schema, spec, preset.spec))
  );
}
