/*
 * Reads the manifest of a resource, as a repository keeps it or kubectl prints it.
 */
import {
  dnsLabel,
  dnsName,
  isJsonObject,
  parseYaml,
  refusal,
  type FieldError,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { refuse, RefusedError } from '../errors';
import { didYouMean } from '../offering/likelyMeant';

const texts = z
  .record(z.string(), z.string('Use text, in quotes').nullable())
  .nullish();
/** The cluster writes these, so a manifest that was read from one has them. */
const ignored = z.unknown().optional();

const metadata = z.strictObject({
  name: dnsName,
  namespace: dnsLabel.nullish(),
  labels: texts,
  annotations: texts,
  uid: ignored,
  resourceVersion: ignored,
  generation: ignored,
  creationTimestamp: ignored,
  managedFields: ignored,
  finalizers: ignored,
});

// Strict, and with `spec` required: a spec that is misspelt or cut off would reset every field.
const manifest = z.strictObject({
  apiVersion: z.string().max(320),
  kind: z.string().max(63),
  metadata,
  spec: z.custom<JsonObject>(
    isJsonObject,
    'Give the settings, or {} for the defaults',
  ),
  status: ignored,
});
export type Manifest = z.infer<typeof manifest>;

function errorsOf(issue: z.core.$ZodIssue): FieldError[] {
  const path = issue.path.map(String);
  if (issue.code !== 'unrecognized_keys')
    return [
      { path, ...refusal('apply-value-invalid', { problem: issue.message }) },
    ];
  const known = Object.keys((path.length ? metadata : manifest).shape);
  return issue.keys.slice(0, 10).map(whole => {
    const key = whole.slice(0, 63);
    const suggestion = didYouMean(key, known);
    return {
      path: [...path, key],
      ...refusal('apply-key-unknown', { suggestion }),
    };
  });
}

export function readManifest(text: string): Manifest {
  const { value, error } = parseYaml(text);
  if (!isJsonObject(value)) {
    if (/apiVersion: *\S+kind:/.test(text.slice(0, 2000)))
      refuse([], refusal('apply-lines-joined'));
    refuse(
      [],
      error
        ? refusal('manifest-invalid', { problem: error })
        : refusal('apply-needs-manifest'),
    );
  }
  const result = manifest.safeParse(value, {
    error: issue => (issue.input === undefined ? 'Required' : undefined),
  });
  if (result.success) return result.data;
  throw new RefusedError(result.error.issues.slice(0, 10).flatMap(errorsOf));
}
