/*
 * Digests by which a repeated request, and the arrival of an edit, are
 * recognized. They are stored in the database and in branch names, so how they
 * are made cannot change.
 */
import { createHash } from 'node:crypto';
import {
  toYaml,
  valueAt,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { objectAt } from '../../../model/kubeObject';
import type { Placement } from '../../../model/placement';
import { redactSpec } from '../../../model/redaction';

/** Equal values give equal digests, whatever the order of their keys. */
export function digestOf(value: unknown): string {
  return createHash('sha256').update(toYaml(value)).digest('hex').slice(0, 12);
}

/** A manifest as a description or the database may hold it. */
export function redactManifest(
  manifest: JsonObject,
  { schema }: Placement,
): JsonObject {
  const { spec, ...rest } = manifest;
  return { ...redactSpec(rest), spec: redactSpec(objectAt(spec), schema) };
}

function digestOfFields(object: JsonObject, paths: string[][]): string {
  return digestOf(
    paths.map(path =>
      [valueAt(object, path)].filter(value => value !== undefined),
    ),
  );
}

/** Changes when one of these fields of an object does. */
export function digestAt(
  object: JsonObject,
  paths: string[][],
  placement: Placement,
): string {
  return digestOfFields(redactManifest(object, placement), paths);
}

/**
 * Whether the fields are still as they were when the digest was stored. A release
 * that redacted less may have made it, of a value that is a password today.
 */
export function matchesDigest(
  object: JsonObject,
  { paths, digest }: { paths: string[][]; digest: string },
  placement: Placement,
): boolean {
  return (
    digest === digestAt(object, paths, placement) ||
    digest === digestOfFields(object, paths)
  );
}
