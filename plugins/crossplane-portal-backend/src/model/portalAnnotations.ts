import {
  annotations,
  refusal,
  type ResourceLinks,
  type UpdateRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { normalizeRef } from './entityRefs';
import { RefusedError } from './errors';

function refOf(
  ref: string,
  kind: 'component' | 'system',
  field: string,
): string {
  const full = normalizeRef(ref, kind);
  if (full?.startsWith(`${kind}:`)) return full;
  throw new RefusedError([
    {
      path: [field],
      ...refusal('not-an-entity-ref', { ref, kind }),
    },
  ]);
}

/** The annotations for what a request says about a resource. Undefined means "remove"; what it leaves out is absent. */
export function annotationsFor({
  components,
  system,
  expiresAt,
  onExpiry,
}: Pick<UpdateRequest, keyof ResourceLinks>): Record<
  string,
  string | undefined
> {
  const notes: Record<string, string | undefined> = {};
  if (components)
    notes[annotations.components] =
      components.map(ref => refOf(ref, 'component', 'components')).join(',') ||
      undefined;
  if (system !== undefined)
    notes[annotations.system] =
      system === null ? undefined : refOf(system, 'system', 'system');
  if (expiresAt !== undefined)
    notes[annotations.expiresAt] = expiresAt ?? undefined;
  // Left behind, it would delete the resource at the next date that someone sets.
  if (onExpiry !== undefined || expiresAt === null)
    notes[annotations.onExpiry] = (expiresAt !== null && onExpiry) || undefined;
  return notes;
}
