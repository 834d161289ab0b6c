import { ConflictError } from '@backstage/errors';
import {
  sameValue,
  validateSpec,
  valueAt,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { applyEdits } from '../../../model/edits';
import { FieldConflictError } from '../../../model/errors';
import { kubeObject, objectAt, stringAt } from '../../../model/kubeObject';
import { authoredPart } from '../../../model/machinery';
import { placementOf } from '../../../model/placement';
import type { ResourceLocation } from '../../../model/resource';
import { liveResourceOf } from '../../../queries/readResource';
import { dryRunOf } from '../../Outcome';
import type { UpdatePlan } from '../../Plan';
import type { DeliveryCluster, ValidChange } from '../Delivery';
import { CHECK_SENTENCES, refusePasswords, tryOnCluster } from './checks';
import { digestAt, digestOf } from './digest';
import { mergeIntoGit } from './mergeIntoGit';
import type { Proposer } from './Proposer';
import { requireCommittable } from './requireCommittable';
import type { Proposal } from './submit';

/** Git may have moved on in fields that the edit leaves alone, so the two are checked together. */
function requireValid(
  resource: ResourceLocation,
  stored: JsonObject,
  merged: JsonObject,
) {
  const version = stringAt(stored, 'apiVersion')?.split('/').pop();
  const placement =
    placementOf(resource.xrd, resource.address.namespace, version) ??
    resource.placement;
  const [before, after] = [stored, merged].map(manifest =>
    authoredPart(placement, objectAt(manifest, 'spec')),
  );
  const errors = validateSpec(placement.schema, after, before);
  if (!errors.length) return;
  throw new FieldConflictError(
    errors.map(({ path, message }) => ({
      path,
      message: `With the manifest as it is in Git: ${message}`,
    })),
  );
}

export async function proposeUpdate(
  proposer: Proposer,
  cluster: DeliveryCluster,
  { resource, edits: patch }: UpdatePlan,
): Promise<ValidChange> {
  const { address, object, placement } = resource;
  const { schema } = placement;
  const { file: place, manifestName, request } = proposer;
  // A JSON Patch makes room for annotations first, which in Git would wipe those that are there.
  const edits = patch.filter(
    ({ path }) => !sameValue(path, ['metadata', 'annotations']),
  );
  const paths = edits.map(({ path }) => path);
  const wanted = applyEdits(object.json, edits);
  requireCommittable(objectAt(wanted, 'spec'));
  refusePasswords(objectAt(wanted, 'spec'), schema, paths);
  const { json, checkedBy, warnings } = await tryOnCluster(
    cluster.callerApi.patch(placement.type, object, patch, true),
    wanted,
    schema,
  );

  const { uid } = object.metadata;
  const digest = digestAt(object.json, paths, placement);
  const shows = digest !== digestAt(json, paths, placement);
  const proposal: Proposal = {
    request: {
      ...request,
      uid,
      fingerprint: digestOf([uid, edits]),
      awaited: shows ? { paths, digest } : undefined,
    },
    redundant: new ConflictError(
      `This changes nothing in the manifest of ${address.name} in Git. The cluster may be waiting for a sync, or have the value from elsewhere.`,
    ),
    async draft(checkout) {
      const found = await checkout.find(manifestName, place);
      if (!found) throw proposer.notInGit();
      const { file, document, manifest: stored } = found;
      if (valueAt(stored, ['sops'])) {
        throw new ConflictError(
          `${file.path} is encrypted with SOPS, whose checksum an edit would break. Change it in Git.`,
        );
      }
      const merged = mergeIntoGit({ stored, live: object.json, edits, schema });
      if (sameValue(merged, stored)) return undefined;
      requireValid(resource, stored, merged);
      return {
        changes: [file.editing(document, merged)],
        ...proposer.describe({
          path: file.path,
          before: stored,
          after: merged,
          check: CHECK_SENTENCES[checkedBy],
        }),
      };
    },
  };
  return {
    async dryRun() {
      await proposer.check(proposal);
      return dryRunOf(
        liveResourceOf(cluster, resource, kubeObject(json)),
        warnings,
        { type: 'pull-request', checkedBy },
      );
    },
    deliver: () => proposer.submit(proposal, warnings),
  };
}
