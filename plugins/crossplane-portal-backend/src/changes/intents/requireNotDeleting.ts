import { ConflictError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded } from '../../model/errors';
import type { LiveResource } from '../../model/resource';

export function requireNotDeleting({
  object: { metadata },
}: Pick<LiveResource, 'object'>): void {
  if (metadata.deletionTimestamp)
    throw coded(
      ConflictError,
      refusal('being-deleted', { name: metadata.name }),
    );
}
