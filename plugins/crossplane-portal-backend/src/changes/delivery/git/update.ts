import { ConflictError } from '@backstage/errors';
import {
  refusal,
  sameValue,
  valueAt,
  type JsonSchema,
  type Preview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { applyEdits, overlap, type Edit } from '../../../model/edits';
import { coded } from '../../../model/errors';
import { kubeObject, objectAt } from '../../../model/kubeObject';
import type { ManifestEdit } from '../../../model/ManifestEdit';
import { machineryPath } from '../../../model/machinery';
import { placementOf, type Placement } from '../../../model/placement';
import type { ResourceLocation } from '../../../model/resource';
import { liveResourceOf } from '../../../queries/readResource';
import { dryRunOf } from '../../Outcome';
import type { UpdatePlan } from '../../Plan';
import type { DeliveryCluster, ValidChange } from '../Delivery';
import { CHECK_SENTENCES, refusePasswords, tryOnCluster } from './checks';
import { digestAt, digestOf, redactManifest } from './digest';
import type { Proposer } from './Proposer';
import { requireCommittable, requireSafeText } from './requireCommittable';
import type { Proposal } from './submit';

function schemasOf({
  xrd,
  address,
}: ResourceLocation): Record<string, JsonSchema> {
  return Object.fromEntries(
    xrd.versions
      .flatMap(({ name }) => placementOf(xrd, address.namespace, name) ?? [])
      .map(({ type, schema }) => [type.apiVersion, schema]),
  );
}

/** In the cluster, Crossplane moves the revision on. One that stayed in Git would be put back at every sync. */
export function withoutPin(
  edits: Edit[],
  { shape }: Pick<Placement, 'shape'>,
): Edit[] {
  const [policy, pin] = [
    'compositionUpdatePolicy',
    'compositionRevisionRef',
  ].map(key => ['spec', ...machineryPath(shape), key]);
  const follows = edits.some(
    ({ path, value }) => sameValue(path, policy) && value === 'Automatic',
  );
  return follows
    ? [...edits.filter(({ path }) => !overlap(path, pin)), { path: pin }]
    : edits;
}

export async function proposeUpdate(
  proposer: Proposer,
  cluster: DeliveryCluster,
  { resource, edits: patch }: UpdatePlan,
): Promise<ValidChange> {
  const { address, object, placement } = resource;
  const { schema } = placement;
  const { subject, request } = proposer;
  // A JSON Patch makes room for annotations first, which in Git would wipe those that are there.
  const edits = patch.filter(
    ({ path }) => !sameValue(path, ['metadata', 'annotations']),
  );
  const paths = edits.map(({ path }) => path);
  const wanted = applyEdits(object.json, edits);
  requireCommittable(objectAt(wanted, 'spec'));
  requireSafeText(edits);
  refusePasswords(objectAt(wanted, 'spec'), schema, paths);
  const { json, checkedBy, warnings } = await tryOnCluster(
    cluster.callerApi.patch(placement.type, object, patch, true),
    wanted,
    schema,
  );

  const { uid } = object.metadata;
  const digest = digestAt(object.json, paths, placement);
  const shows = digest !== digestAt(json, paths, placement);
  const shown = redactManifest(object.json, placement);
  const inGit = withoutPin(edits, placement);
  const edit: ManifestEdit = {
    ...subject,
    action: 'update',
    edits: inGit,
    live: applyEdits(
      {},
      inGit.map(({ path }) => ({ path, value: valueAt(shown, path) })),
    ),
    schemas: schemasOf(resource),
  };
  const proposal = (preview?: Preview): Proposal => ({
    request: {
      ...request,
      uid,
      fingerprint: digestOf([uid, edits]),
      awaited: shows ? { paths, digest } : undefined,
    },
    redundant: coded(
      ConflictError,
      refusal('unchanged-in-git', { name: address.name }),
    ),
    edit,
    draft: checkout =>
      proposer.draft(checkout, edit, {
        check: CHECK_SENTENCES[checkedBy],
        preview,
      }),
  });
  return {
    async dryRun() {
      const tried = proposal();
      const drafted = await proposer.check(tried);
      const joining = { target: proposer.target, request: tried.request, edit };
      return dryRunOf(
        liveResourceOf(cluster, resource, kubeObject(json)),
        [...warnings, ...drafted.warnings],
        { type: 'pull-request', checkedBy, joining },
      );
    },
    deliver: preview => proposer.submit(proposal(preview), warnings),
  };
}
