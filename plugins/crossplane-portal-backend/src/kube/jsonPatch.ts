/*
 * Edits as a JSON Patch that holds only while what they rest on is as it was
 * read. A resource version would do that too, but every write of the status
 * changes it, and a busy controller would win each race.
 */
import {
  valueAt,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Edit } from '../model/edits';
import type { KubeObject } from '../model/kubeObject';
import { hasStatus } from './KubeError';

/** The server compares strings as they are spelled in JSON, and escapes more characters than we do. */
const SPELLED_ALIKE = /^[\w ,.:/@+-]*$/;

function operation(op: string, path: string[], value?: JsonValue): JsonValue {
  const pointer = path
    .map(key => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`)
    .join('');
  return { op, path: pointer, ...(value !== undefined && { value }) };
}

function preconditions({ metadata, json }: KubeObject, edits: Edit[]) {
  const { uid, generation, resourceVersion } = metadata;
  // The generation covers the spec and the start of a deletion. To the server, `null` means absent.
  const others = edits
    .filter(({ path }) => path[0] !== 'spec')
    .filter(({ path }) => valueAt(json, path.slice(0, -1)) !== undefined)
    .map(({ path }) => ({ path, value: valueAt(json, path) ?? null }));
  const testable = others.every(
    ({ value }) =>
      value === null ||
      (typeof value === 'string' && SPELLED_ALIKE.test(value)),
  );
  if (generation === undefined || !testable)
    return [operation('add', ['metadata', 'resourceVersion'], resourceVersion)];
  return [
    operation('test', ['metadata', 'uid'], uid),
    operation('test', ['metadata', 'generation'], generation),
    ...others.map(({ path, value }) => operation('test', path, value)),
  ];
}

export function jsonPatchOf(object: KubeObject, edits: Edit[]): JsonValue[] {
  return [
    ...preconditions(object, edits),
    ...edits.map(({ path, value }) =>
      operation(value === undefined ? 'remove' : 'add', path, value),
    ),
  ];
}

/** Whether a patch failed because the object is no longer as it was read. */
export function isOutdatedPatch(error: unknown): boolean {
  if (hasStatus(error, 409)) return error.reason === 'Conflict';
  // All that the server says of a failed test. A verdict on the object has causes or a message of its own.
  return (
    hasStatus(error, 422) &&
    !error.details.causes?.length &&
    error.message.startsWith('the server rejected our request')
  );
}
