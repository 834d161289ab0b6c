/*
 * Reading Kubernetes objects of any kind. Only metadata is checked against a
 * schema; the accessors give an empty value for anything missing or mistyped,
 * so that one odd object cannot end a watch.
 */
import {
  condition,
  conditionStatus,
  isJsonObject,
  valueAt,
  type Condition,
  type FieldPath,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';

const strings = z.record(z.string(), z.string()).optional();

const metadata = z.object({
  name: z.string(),
  namespace: z.string().optional(),
  uid: z.string().default(''),
  resourceVersion: z.string().default(''),
  generation: z.number().optional(),
  creationTimestamp: z.string().default(''),
  deletionTimestamp: z.string().optional(),
  labels: strings,
  annotations: strings,
  finalizers: z.array(z.string()).optional(),
  ownerReferences: z
    .array(
      z.object({
        apiVersion: z.string(),
        kind: z.string(),
        name: z.string(),
        uid: z.string(),
        controller: z.boolean().optional(),
      }),
    )
    .optional(),
});

export type Metadata = z.infer<typeof metadata>;

/** An object from the API server: its checked metadata, and the JSON as it came. */
export interface KubeObject {
  metadata: Metadata;
  json: JsonObject;
}

export function kubeObject(json: JsonValue | undefined): KubeObject {
  if (!isJsonObject(json))
    throw new Error('The API server sent something other than an object');
  return { metadata: metadata.parse(json.metadata), json };
}

export function controllerUidOf({
  ownerReferences,
}: Metadata): string | undefined {
  return ownerReferences?.find(owner => owner.controller)?.uid;
}

export function stringAt(
  root: JsonValue | undefined,
  ...path: FieldPath
): string | undefined {
  const value = valueAt(root, path);
  return typeof value === 'string' && value ? value : undefined;
}

export function objectAt(
  root: JsonValue | undefined,
  ...path: FieldPath
): JsonObject {
  const value = valueAt(root, path);
  return isJsonObject(value) ? value : {};
}

export function arrayAt(
  root: JsonValue | undefined,
  ...path: FieldPath
): JsonValue[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : [];
}

const lenientCondition = condition.extend({
  status: conditionStatus.catch('Unknown'),
  lastTransitionTime: z.string().optional().catch(undefined),
});

export function conditionsOf(json: JsonObject): Condition[] {
  return arrayAt(json, 'status', 'conditions').flatMap(
    item => lenientCondition.safeParse(item).data ?? [],
  );
}

export function findCondition(
  conditions: Condition[],
  type: string,
): Condition | undefined {
  return conditions.find(candidate => candidate.type === type);
}
