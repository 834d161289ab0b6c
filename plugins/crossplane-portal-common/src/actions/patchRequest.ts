/*
 * An edit as templates and MCP give it: only what is to differ.
 */
import type { z as Zod } from 'zod/v3';
import {
  isJsonObject,
  linksOf,
  type JsonObject,
  type JsonValue,
  type ResourceDetail,
} from '../wire';
import { requestInputs } from './inputs';

export function patchInputs(z: typeof Zod) {
  return requestInputs(z)
    .pick({
      components: true,
      system: true,
      expiresAt: true,
      onExpiry: true,
      reason: true,
    })
    .extend({
      spec: z
        .record(z.unknown())
        .optional()
        .describe(
          'A JSON merge patch: objects are merged, lists replaced, and null removes a field',
        ),
    });
}

/** RFC 7386, on maps so that no key is special. */
function mergePatch(
  target: JsonValue | undefined,
  patch: JsonValue,
): JsonValue {
  if (!isJsonObject(patch)) return patch;
  const merged = new Map(Object.entries(isJsonObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else if (value !== undefined)
      merged.set(key, mergePatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

/** The body of an edit that applies a patch to a resource as it was read. It has yet to be checked. */
export function patchRequestOf(
  read: ResourceDetail,
  patch: Omit<Zod.infer<ReturnType<typeof patchInputs>>, 'spec'>,
  spec: JsonObject,
) {
  const { components, system, expiresAt, onExpiry, reason } = patch;
  return {
    uid: read.uid,
    base: read.spec,
    spec: mergePatch(read.spec, spec),
    components,
    system,
    expiresAt,
    onExpiry,
    reason,
    baseLinks: linksOf(read),
    baseMaskedVersions: read.maskedVersions,
  };
}
