import {
  checkLimits,
  refusal,
  toYaml,
  type FieldError,
  type FieldPath,
  type JsonValue,
  type Refusal,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Edit } from '../../../model/edits';
import { refuse, RefusedError } from '../../../model/errors';

/** YAML takes far longer to read and write than JSON, and the backend does nothing else meanwhile. */
const MAX_VALUES = 20_000;

function countValues(value: JsonValue): number {
  return typeof value === 'object' && value !== null
    ? Object.values(value).reduce<number>(
        (sum, member) => sum + countValues(member),
        1,
      )
    : 1;
}

/** Refuses a spec that would take too long to write as YAML, or whose file the portal could not read again. */
export function requireCommittable(spec: JsonValue): void {
  if (countValues(spec) > MAX_VALUES)
    refuse(
      ['spec'],
      refusal('too-many-values-for-git', {
        limit: MAX_VALUES.toLocaleString('en'),
      }),
    );
  if (checkLimits(toYaml({ spec })))
    refuse(['spec'], refusal('too-large-for-git'));
}

/** Kustomize passes every object through JSON and reads that as YAML, where these fail or change. */
const UNSAFE = /[\u007f-\u009f\ufffe\uffff\p{Surrogate}]/u;
/** Kustomize prints several lines as a block, and after one of these it leaves out the line break that ends it. */
const UNSAFE_AT_END = /[\u2028\u2029]$/;
/** YAML allows a key in that JSON 1,024 characters, with its quotes and escapes. */
const MAX_KEY_LENGTH = 1000;

/** Argo CD passes over a file that has this anywhere, and so prunes all of its objects. */
const SKIP_MARK = '+argocd:skip-file-rendering';

function problemWith(text: string): Refusal | undefined {
  if (text.includes(SKIP_MARK))
    return refusal('argo-skip-mark', { mark: SKIP_MARK });
  if (text.startsWith('\t') && text.includes('\n'))
    return refusal('leading-tab');
  const found =
    UNSAFE.exec(text) ??
    (text.includes('\n') ? UNSAFE_AT_END.exec(text) : null);
  const code = found?.[0].charCodeAt(0);
  if (code === undefined) return undefined;
  const name = `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
  return code >= 0xd800 && code <= 0xdfff
    ? refusal('half-a-character', { character: name })
    : refusal('invisible-character', { character: name });
}

function problemWithKey(key: string): Refusal | undefined {
  if (!key) return refusal('empty-key');
  if (key === '<<') return refusal('merge-key');
  const written = JSON.stringify(key).replace(/[<>&\u2028\u2029]/g, '\\u0000');
  return written.length > MAX_KEY_LENGTH
    ? refusal('key-too-long')
    : problemWith(key);
}

function unsafeIn(value: JsonValue | undefined, path: FieldPath): FieldError[] {
  if (value === undefined) return [];
  const key = path.at(-1);
  const problem =
    (typeof key === 'string' && problemWithKey(key)) ||
    (typeof value === 'string' && problemWith(value));
  if (problem) return [{ path, ...problem }];
  if (typeof value !== 'object' || value === null) return [];
  const members = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(value);
  return members.flatMap(([step, member]) => unsafeIn(member, [...path, step]));
}

/** Refuses, on its field, text that would fail the build of a whole cluster or arrive changed. */
export function requireSafeText(edits: Edit[]): void {
  const errors = edits.flatMap(({ path, value }) => unsafeIn(value, path));
  if (errors.length) throw new RefusedError(errors);
}
