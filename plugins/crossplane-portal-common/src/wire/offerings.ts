import { z } from 'zod';
import { pricing, resourceCost } from './cost';
import { fieldPath, jsonObject, jsonSchema } from './json';

export const offeringSummary = z.object({
  cluster: z.string(),
  /** The XRD's name. */
  name: z.string(),
  group: z.string(),
  /** The kind that is created: the claim's, where the XRD offers one. */
  kind: z.string(),
  scope: z.enum(['Namespaced', 'Cluster', 'LegacyCluster']),
  /** Whether a request names a namespace, as namespaced XRs and claims do. */
  namespaced: z.boolean(),
  title: z.string(),
  /** Markdown. */
  description: z.string().optional(),
  icon: z.string().optional(),
  category: z.string().optional(),
  /** Always an http or https URL. */
  docsUrl: z.string().optional(),
  /** In its place: a page of this portal's TechDocs, as a path that starts with `/docs/`. */
  docsPath: z.string().optional(),
  /** The entity ref of the group that looks after it. */
  owner: z.string().optional(),
  /** How to reach them: an http, https or mailto URL. */
  contact: z.string().optional(),
  /** Set where only admins see and request it. */
  draft: z.boolean().optional(),
  /** Set where only these groups, admins and services may request it. */
  audience: z.array(z.string()).optional(),
  /** Left off the offerings page. This is curation, not access control. */
  hidden: z.boolean(),
  /** False where the XRD asks for no scaffolder template. */
  template: z.boolean(),
  /** The referenceable version, which forms are built from by default. */
  version: z.string(),
  versions: z.array(
    z.object({
      name: z.string(),
      deprecated: z.boolean(),
      deprecationWarning: z.string().optional(),
    }),
  ),
  /** Changes whenever the XRD's schema or curation does. */
  revision: z.string(),
  problem: z.string().optional(),
  /** Set where its resources have values for `GET /key-values`. */
  hasKeyValues: z.boolean().optional(),
  /** Only in the list of offerings: the estimate for a request that keeps every default, if that is known. */
  defaultCost: resourceCost.required().optional(),
  /** Whether the caller may request one anywhere. */
  canCreate: z.boolean(),
});
/** @public */
export type OfferingSummary = z.infer<typeof offeringSummary>;

/** Values to start a request from. */
export const preset = z.object({
  name: z.string(),
  title: z.string(),
  description: z.string().optional(),
  spec: jsonObject,
});
export type Preset = z.infer<typeof preset>;

/** What an `x-ui-default` is worked out from, beside the resource's name. */
export const requestContext = z.object({
  /** Its name, labels and annotations. Null at cluster scope, where it cannot be read, and where no hint asks for it. */
  namespaceObject: jsonObject.nullable(),
  /** The entity ref of the namespace's first owner. */
  owner: z.string(),
  /** Empty where the namespace has none. */
  environment: z.string(),
  user: z.string(),
});
export type RequestContext = z.infer<typeof requestContext>;

/** An action that a resource has as it is now. */
export const offeringAction = z.object({
  name: z.string(),
  title: z.string(),
  description: z.string().optional(),
  /** The schema of its inputs, if it takes any. */
  inputs: jsonSchema.optional(),
  /** Set where it changes nothing, and leads to this request in the same namespace. */
  request: z.object({ offering: z.string(), spec: jsonObject }).optional(),
});
export type OfferingAction = z.infer<typeof offeringAction>;

export const offeringDetail = offeringSummary.extend({
  /** The authored spec of `version`, without Crossplane's own fields. */
  schema: jsonSchema,
  /** Markdown, for the offering's own page. */
  guide: z.string().optional(),
  maxNameLength: z.number(),
  /** Those that the caller may choose. Only the enforced one, if there is one. */
  compositions: z.array(
    z.object({
      name: z.string(),
      title: z.string().optional(),
      description: z.string().optional(),
      default: z.boolean(),
      enforced: z.boolean(),
      /** Set where the cluster lacks a function or a provider that it names. */
      problem: z.string().optional(),
    }),
  ),
  /** Where the caller may create one; `_` for a cluster-scoped offering. */
  namespaces: z.array(z.string()),
  /** Secret references for which the form takes a value. Paths start with `spec`. */
  secretInputs: z.array(fieldPath),
  /** One for each choice of Composition that has a price. */
  pricing: z.array(pricing).optional(),
  presets: z.array(preset).optional(),
  /** For those of `namespaces` that have one. */
  environments: z.record(z.string(), z.string()).optional(),
  /** Given where the schema has an `x-ui-default`, for the `namespace` of the query or for cluster scope. */
  context: requestContext.optional(),
});
/** @public */
export type OfferingDetail = z.infer<typeof offeringDetail>;
