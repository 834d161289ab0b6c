/* Flux fills `${NAME}` into what it has built, from Secrets in its own namespace too, and halves `$$`. */
import { ConflictError } from '@backstage/errors';
import {
  refusal,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { applyEdits } from '../../../model/edits';
import { coded } from '../../../model/errors';
import { stringAt } from '../../../model/kubeObject';

const SUBSTITUTE = 'kustomize.toolkit.fluxcd.io/substitute';

export const hasVariable = (value: unknown) =>
  /\$[{$]/.test(JSON.stringify(value) ?? '');

export function isSubstituted(manifest: JsonObject): boolean {
  return ['annotations', 'labels'].every(
    where => stringAt(manifest, 'metadata', where, SUBSTITUTE) !== 'disabled',
  );
}

/** What a user typed must stay as typed. */
export function withoutSubstitution(
  manifest: JsonObject,
  typed: unknown = manifest,
  before: JsonObject = {},
  file = 'Git',
): JsonObject {
  if (!hasVariable(typed) || !isSubstituted(manifest)) return manifest;
  if (hasVariable(before)) {
    throw coded(ConflictError, refusal('value-like-variable', { file }));
  }
  return applyEdits(manifest, [
    { path: ['metadata', 'annotations', SUBSTITUTE], value: 'disabled' },
  ]);
}
