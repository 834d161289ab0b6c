import { createHash } from 'node:crypto';
import {
  canonicalJson,
  type Preview,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/**
 * Names a previewed change, so that a caller can ask for that very one. `asked` is whatever
 * decides the change, beside what its preview deletes. It must hold no masked value.
 */
export function previewIdOf(
  asked: unknown[],
  { preview }: { preview?: Preview },
): string {
  const losses = preview?.parts.filter(({ action }) => action === 'delete');
  const shown = [...asked, preview?.destructive, losses ?? []];
  return createHash('sha256')
    .update(canonicalJson(JSON.parse(JSON.stringify(shown))))
    .digest('hex')
    .slice(0, 16);
}
