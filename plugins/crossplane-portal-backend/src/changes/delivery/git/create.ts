import {
  annotations,
  refusal,
  type Preview,
  type Refusal,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { isKustomization } from '../../../git/files/Files';
import type { Owners } from '../../../index/Owners';
import { applyEdits } from '../../../model/edits';
import { FieldConflictError, RefusedError } from '../../../model/errors';
import { objectAt, stringAt } from '../../../model/kubeObject';
import type { ManifestEdit } from '../../../model/ManifestEdit';
import { redactSpec } from '../../../model/redaction';
import {
  pullRequestOf,
  type PullRequestRecord,
} from '../../../store/pullRequestRecord';
import { nameTaken } from '../../fieldErrors';
import type { CreatePlan } from '../../Plan';
import type { DeliveryCluster, ValidChange } from '../Delivery';
import { CHECK_SENTENCES, refusePasswords, tryOnCluster } from './checks';
import { digestOf } from './digest';
import { proposedIn, type Proposer } from './Proposer';
import { requireCommittable, requireSafeText } from './requireCommittable';
import type { Proposal } from './submit';
import { withoutSubstitution } from './variables';

const REQUEST_ID = ['metadata', 'annotations', annotations.requestId];

function refuseUnfit(
  { location: { placement }, manifest, secrets }: CreatePlan,
  path: string,
  { namespaces }: Owners,
) {
  if (secrets.length) {
    throw new RefusedError(
      secrets.map(secret => ({
        path: secret.path,
        ...refusal('secret-input-in-git'),
      })),
    );
  }
  requireCommittable(objectAt(manifest, 'spec'));
  requireSafeText([{ path: [], value: manifest }]);
  refusePasswords(objectAt(manifest, 'spec'), placement.schema);
  if (isKustomization(path)) {
    throw new RefusedError([
      {
        path: ['name'],
        ...refusal('name-of-kustomize-file', { path }),
      },
    ]);
  }
  // A dry run would say so too, but there may be none.
  if (
    placement.namespace &&
    namespaces.status.state === 'synced' &&
    !namespaces.get(undefined, placement.namespace)
  ) {
    throw new RefusedError([
      {
        path: ['namespace'],
        ...refusal('no-such-namespace', { namespace: placement.namespace }),
      },
    ]);
  }
}

function isUnderWay(record: PullRequestRecord): boolean {
  const shown = pullRequestOf(record);
  return shown.state !== 'closed' && !shown.nameTaken;
}

export async function proposeCreate(
  proposer: Proposer,
  { callerApi: api, owners }: Pick<DeliveryCluster, 'callerApi' | 'owners'>,
  plan: CreatePlan,
): Promise<ValidChange> {
  const { address, placement } = plan.location;
  const { type, namespace, schema } = placement;
  const { subject, request } = proposer;
  const { place } = subject;
  refuseUnfit(plan, place.path, owners);
  // The id stays out of Git, so that the same request always gives the same file.
  const requestId = stringAt(plan.manifest, ...REQUEST_ID);
  const manifest = withoutSubstitution(
    applyEdits(plan.manifest, [{ path: REQUEST_ID }]),
  );

  const live = await api.get(type, namespace, address.name);
  const last = await proposer.lastRecord();
  const isRepeat =
    requestId &&
    last?.requestId === requestId &&
    last.requester === request.requester &&
    (last.state === 'applied' ? live : isUnderWay(last));

  async function asNew(): Promise<ValidChange> {
    if (live) throw nameTaken(plan.location);
    const { json, checkedBy, warnings } = await tryOnCluster(
      api.create(type, namespace, manifest, true),
      manifest,
      schema,
    );
    const taken = (reason: Refusal) =>
      new FieldConflictError([{ path: ['name'], ...reason }]);
    const edit: ManifestEdit = { ...subject, action: 'create', manifest };
    const proposal = (preview?: Preview): Proposal => ({
      request: {
        ...request,
        fingerprint: digestOf(manifest),
        requestId,
        manifest,
      },
      redundant: taken(
        refusal('name-taken-in-git', {
          kind: type.kind,
          name: address.name,
          path: place.path,
        }),
      ),
      contested: url =>
        taken(
          refusal('name-requested', {
            kind: type.kind,
            name: address.name,
            url,
          }),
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
        const drafted = await proposer.check(proposal());
        return {
          type: 'dry-run',
          manifest,
          defaultedSpec: redactSpec(objectAt(json, 'spec'), schema),
          delivery: { type: 'pull-request', checkedBy },
          warnings: [...warnings, ...drafted.warnings],
          amended: drafted.amended,
        };
      },
      deliver: preview => proposer.submit(proposal(preview), warnings),
    };
  }

  // A repeat gets the first pull request. Its dry run has no first result to give, so it is judged as new.
  return isRepeat
    ? {
        dryRun: async () => (await asNew()).dryRun(),
        deliver: async () => proposedIn(last),
      }
    : asNew();
}
