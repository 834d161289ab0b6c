import type {
  Change,
  JsonObject,
  Reference,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { applyEdits, type Edit } from '../model/edits';
import type { Scrubber } from '../model/redaction';
import type { LiveResource, ResourceLocation } from '../model/resource';
import type { PlannedSecret } from '../model/secretInputs';

interface WritesSpec {
  /** Removes the passwords that the change involves from what the cluster says about it. */
  scrub: Scrubber;
  /** What its requester should know, beside what the cluster says. */
  warnings?: string[];
}

export interface CreatePlan extends WritesSpec {
  action: 'create';
  location: ResourceLocation;
  manifest: JsonObject;
  secrets: PlannedSecret[];
}

export interface UpdatePlan extends WritesSpec {
  action: 'update';
  resource: LiveResource;
  /** Empty if the resource is as wanted already. */
  edits: Edit[];
  /** The passwords that the caller sent, rather than left as they are. */
  typedSecrets?: string[];
  /** Set where one of the offering's actions asks for the edits. */
  offeringAction?: Change['offeringAction'];
  /** The resources that the action's inputs name. */
  inputReferences?: Reference[];
}

export interface ProtectPlan {
  action: 'protect';
  resource: LiveResource;
  enabled: boolean;
}

export interface DeletePlan {
  action: 'delete';
  resource: LiveResource;
}

/** Exactly what is to be written. Every intent comes down to one of these, and deliveries know nothing else. */
export type Plan = CreatePlan | UpdatePlan | ProtectPlan | DeletePlan;

/** For edits that bring no passwords of their own. */
export function updateOf(resource: LiveResource, edits: Edit[]): UpdatePlan {
  return { action: 'update', resource, edits, scrub: resource.scrub };
}

/** The plans after which Crossplane composes anew. */
export type ComposedPlan = CreatePlan | UpdatePlan;

export const locationOf = (plan: Plan) =>
  plan.action === 'create' ? plan.location : plan.resource;

export const scrubberFor = (plan: Plan) =>
  plan.action === 'create' || plan.action === 'update'
    ? plan.scrub
    : plan.resource.scrub;

/** The resource as it is asked for, before any default. */
export const wantedBy = (plan: ComposedPlan) =>
  plan.action === 'create'
    ? plan.manifest
    : applyEdits(plan.resource.object.json, plan.edits);

/** Whether the resource is as wanted already. */
export const writesNothing = (plan: Plan) =>
  (plan.action === 'update' && !plan.edits.length) ||
  (plan.action === 'delete' && !!plan.resource.tree.object.gone);
