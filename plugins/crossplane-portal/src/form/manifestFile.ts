import {
  formatPath,
  isJsonObject,
  REDACTED,
  toYaml,
  type JsonObject,
  type JsonValue,
  type OfferingDetail,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { useT } from '../translation';
import type { Draft } from './draft';
import { EMPTIED } from './emptied';
import { splitSecretInputs } from './secretInputs';

function maskedFields(value: JsonValue | undefined, path: ValuePath): string[] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => maskedFields(item, [...path, index]));
  if (isJsonObject(value))
    return Object.entries(value).flatMap(([key, member]) =>
      maskedFields(member, [...path, key]),
    );
  return value === REDACTED || value === EMPTIED ? [formatPath(path)] : [];
}

/** A manifest to copy or download. Where applying it would not make the same resource, it opens with why. */
export function manifestFile(
  manifest: JsonObject,
  draft: Draft,
  offering: Pick<OfferingDetail, 'secretInputs'>,
  t: ReturnType<typeof useT>,
) {
  const { secretInputs = [] } = splitSecretInputs(
    draft.spec,
    offering.secretInputs,
  );
  const inSecrets = secretInputs.map(({ path }) => formatPath(path));
  const masked = maskedFields(manifest.spec, ['spec']).filter(
    field => !inSecrets.includes(field),
  );
  const caveats = [
    masked.length > 0 &&
      t('form.yaml.lacksMasked', { fields: masked.join(', ') }),
    inSecrets.length > 0 &&
      t('form.yaml.lacksSecret', { fields: inSecrets.join(', ') }),
    !!draft.base && t('form.yaml.ofEdit'),
  ].filter(caveat => caveat !== false);
  const comments = caveats.map(
    caveat => `# ${caveat.replace(/[\s\u0085]+/g, ' ')}\n`,
  );
  return { caveats, text: comments.join('') + toYaml(manifest) };
}
