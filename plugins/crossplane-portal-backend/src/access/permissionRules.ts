/*
 * What an adopter's permission policy can ask about a resource. The names and
 * parameters are public.
 */
import {
  createConditionExports,
  createPermissionResourceRef,
  createPermissionRule,
} from '@backstage/plugin-permission-node';
import {
  PLUGIN_ID,
  RESOURCE_TYPE,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { normalizeRef } from '../model/entityRefs';

/**
 * What a permission is asked about. A question about a whole cluster or
 * offering leaves out the parts that it does not have.
 *
 * @public
 */
export interface PermissionTarget {
  cluster: string;
  offering?: string;
  namespace?: string;
  owners?: string[];
}

/** For adopters who add rules of their own. @public */
export const permissionResourceRef = createPermissionResourceRef<
  PermissionTarget,
  object
>().with({ pluginId: PLUGIN_ID, resourceType: RESOURCE_TYPE });

// Conditions are applied to the index in memory, so no rule has a query.
const common = { resourceRef: permissionResourceRef, toQuery: () => ({}) };
const list = z.array(z.string());

export const rules = {
  isOwner: createPermissionRule({
    ...common,
    name: 'IS_OWNER',
    description: 'The namespace belongs to one of these groups or users',
    paramsSchema: z.object({ claims: list }),
    apply: ({ owners }, { claims }) =>
      claims.some(claim =>
        owners?.includes(normalizeRef(claim, 'group') ?? claim),
      ),
  }),
  inCluster: createPermissionRule({
    ...common,
    name: 'IN_CLUSTER',
    description: 'The resource is in one of these clusters',
    paramsSchema: z.object({ clusters: list }),
    apply: ({ cluster }, { clusters }) => clusters.includes(cluster),
  }),
  inNamespace: createPermissionRule({
    ...common,
    name: 'IN_NAMESPACE',
    description:
      'The resource is in one of these namespaces; _ means cluster-scoped',
    paramsSchema: z.object({ namespaces: list }),
    apply: ({ namespace }, { namespaces }) =>
      namespaces.some(name => name === namespace),
  }),
  isOffering: createPermissionRule({
    ...common,
    name: 'IS_OFFERING',
    description:
      'The resource is of one of these offerings, named by their XRDs',
    paramsSchema: z.object({ offerings: list }),
    apply: ({ offering }, { offerings }) =>
      offerings.some(name => name === offering),
  }),
};

/** The part of a target that each rule looks at. */
export const ruleSubjects: Record<string, keyof PermissionTarget | undefined> =
  {
    IS_OWNER: 'owners',
    IN_CLUSTER: 'cluster',
    IN_NAMESPACE: 'namespace',
    IS_OFFERING: 'offering',
  };

const exported = createConditionExports({
  resourceRef: permissionResourceRef,
  rules,
});

/** The conditions that a permission policy can combine. @public */
export const crossplanePortalConditions = exported.conditions;

/** Turns conditions into a policy's answer. @public */
export const createCrossplanePortalConditionalDecision =
  exported.createConditionalDecision;
