import { ConflictError } from '@backstage/errors';
import type { LiveResource } from '../../model/resource';

export function requireNotDeleting({
  object: { metadata },
}: Pick<LiveResource, 'object'>): void {
  if (metadata.deletionTimestamp)
    throw new ConflictError(`${metadata.name} is being deleted`);
}
