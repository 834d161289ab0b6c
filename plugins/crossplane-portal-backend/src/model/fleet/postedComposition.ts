/*
 * Reads a Composition that someone has pasted or posted. It is as strict as
 * `kubectl apply`, since a key that was ignored would make the preview one of
 * something else.
 */
import {
  dnsName,
  jsonObject,
  refusal,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { RefusedError } from '../errors';
import { postedManifest } from '../postedManifest';

const FIELD = 'composition';
const MAX_STEPS = 99;

const step = z.strictObject({
  step: z.string().min(1),
  functionRef: z.strictObject({ name: dnsName }),
  input: jsonObject.nullish(),
  credentials: z.array(jsonObject).nullish(),
  requirements: jsonObject.nullish(),
});

const composition = z.strictObject({
  apiVersion: z.literal('apiextensions.crossplane.io/v1'),
  kind: z.string(),
  metadata: z.object({
    name: dnsName,
    labels: z.record(z.string(), z.string()).nullish(),
  }),
  spec: z.strictObject({
    compositeTypeRef: z.strictObject({
      apiVersion: z.string(),
      kind: z.string(),
    }),
    mode: z
      .literal('Pipeline', 'Only a pipeline of functions can be previewed')
      .nullish(),
    pipeline: z
      .array(step)
      .min(1)
      .max(MAX_STEPS)
      .refine(
        steps => new Set(steps.map(one => one.step)).size === steps.length,
        'Two steps have the same name',
      ),
    writeConnectionSecretsToNamespace: z.string().nullish(),
    publishConnectionDetailsWithStoreConfigRef: jsonObject.nullish(),
  }),
  status: jsonObject.nullish(),
});

export interface PostedComposition {
  name: string;
  composes: { apiVersion: string; kind: string };
  /** The CompositionRevision that Crossplane would make of it. Its name is made up. */
  revision: JsonObject;
}

export function readPostedComposition(
  given: string | JsonObject,
): PostedComposition {
  const parsed = composition.safeParse(
    postedManifest(FIELD, 'Composition', given),
    {
      error: issue => (issue.input === undefined ? 'Required' : undefined),
    },
  );
  if (!parsed.success)
    throw new RefusedError(
      parsed.error.issues.slice(0, 10).map(({ path, message }) => ({
        path: [FIELD, ...path.filter(key => typeof key !== 'symbol')],
        ...refusal('manifest-invalid', { problem: message }),
      })),
    );
  const { apiVersion, metadata, spec } = parsed.data;
  const { name } = metadata;
  const steps = spec.pipeline.map(one => withoutNulls(one));
  return {
    name,
    composes: spec.compositeTypeRef,
    revision: {
      apiVersion,
      kind: 'CompositionRevision',
      metadata: {
        name: `${name}-posted`,
        labels: { ...metadata.labels, 'crossplane.io/composition-name': name },
      },
      spec: withoutNulls({ ...spec, mode: 'Pipeline', pipeline: steps }),
    },
  };
}

/** The API server drops these. */
function withoutNulls(object: Record<string, JsonValue | undefined>) {
  return Object.fromEntries(
    Object.entries(object).filter(
      (entry): entry is [string, JsonValue] => (entry[1] ?? null) !== null,
    ),
  );
}
