import { ConflictError } from '@backstage/errors';
import type { JsonObject } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Edit } from '../model/edits';
import type { Scrubber } from '../model/redaction';
import type { LiveResource, ResourceLocation } from '../model/resource';
import type { PlannedSecret } from '../model/secretInputs';

interface Planned {
  /** Removes the passwords that the change involves from what the cluster says about it. */
  scrub: Scrubber;
}

export interface CreatePlan extends Planned {
  action: 'create';
  location: ResourceLocation;
  manifest: JsonObject;
  secrets: PlannedSecret[];
}

export interface UpdatePlan extends Planned {
  action: 'update';
  resource: LiveResource;
  /** Empty if the resource is as wanted already. */
  edits: Edit[];
}

export interface ProtectPlan extends Planned {
  action: 'protect';
  resource: LiveResource;
  enabled: boolean;
}

export interface DeletePlan extends Planned {
  action: 'delete';
  resource: LiveResource;
}

/** Exactly what is to be written. Every intent comes down to one of these, and deliveries know nothing else. */
export type Plan = CreatePlan | UpdatePlan | ProtectPlan | DeletePlan;

/** For edits that bring no passwords of their own. */
export function updateOf(resource: LiveResource, edits: Edit[]): UpdatePlan {
  return { action: 'update', resource, edits, scrub: resource.scrub };
}
export function requireNotDeleting({
  object: { metadata },
}: Pick<LiveResource, 'object'>): void {
  if (metadata.deletionTimestamp)
    throw new ConflictError(`${metadata.name} is being deleted`);
}
