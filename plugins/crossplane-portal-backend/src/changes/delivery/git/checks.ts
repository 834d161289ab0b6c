/*
 * What is checked before anything is committed, since after the merge nobody is
 * there to see a refusal.
 */
import {
  refusal,
  valueAt,
  withDefaults,
  type FieldPath,
  type JsonObject,
  type JsonSchema,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { KubeError } from '../../../kube/KubeError';
import { RefusedError } from '../../../model/errors';
import { objectAt } from '../../../model/kubeObject';
import { redactedPathsIn, redactSpec } from '../../../model/redaction';

export interface ClusterVerdict {
  /** As the cluster would store it. */
  json: JsonObject;
  checkedBy: 'cluster' | 'schema';
  warnings: string[];
}

export const CHECK_SENTENCES: Record<ClusterVerdict['checkedBy'], string> = {
  cluster: 'The cluster accepted this in a dry run.',
  schema:
    "This was checked against the offering's schema only, because the portal may not make a dry run on this cluster. The cluster's other rules may still refuse it after the merge.",
};

/** A dry run needs the right to write, which a portal that only opens pull requests need not have. */
export async function tryOnCluster(
  dryRun: Promise<{ object: { json: JsonObject }; warnings: string[] }>,
  wanted: JsonObject,
  schema: JsonSchema,
): Promise<ClusterVerdict> {
  try {
    const { object, warnings } = await dryRun;
    return { json: object.json, checkedBy: 'cluster', warnings };
  } catch (error) {
    const verb = error instanceof KubeError && error.refused?.verb;
    if (verb !== 'create' && verb !== 'patch') throw error;
    return {
      json: {
        ...wanted,
        spec: withDefaults(schema, objectAt(wanted, 'spec')) ?? {},
      },
      checkedBy: 'schema',
      warnings: [CHECK_SENTENCES.schema],
    };
  }
}

/** Refuses every password-like value in the parts of a spec that would be committed. */
export function refusePasswords(
  spec: JsonObject,
  schema: JsonSchema,
  parts: FieldPath[] = [['spec']],
): void {
  const shown = { spec: redactSpec(spec, schema) };
  const paths = parts
    .flatMap(part => redactedPathsIn(valueAt(shown, part), part))
    .filter(path => valueAt({ spec }, path) !== '');
  if (!paths.length) return;
  throw new RefusedError(
    paths.map(path => ({
      path,
      ...refusal('password-in-git'),
    })),
  );
}
