import { ConflictError } from '@backstage/errors';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded } from '../../../model/errors';
import { PAUSED } from '../../../model/health/verdict';
import type { ManifestEdit } from '../../../model/ManifestEdit';
import { dryRunOf } from '../../Outcome';
import type { DeletePlan } from '../../Plan';
import type { ValidChange } from '../Delivery';
import { digestOf } from './digest';
import { requireLivePrunable } from './drafts/agentMarks';
import { notInGit } from './drafts/findManifest';
import type { Proposer } from './Proposer';
import type { Proposal } from './submit';

export async function proposeDelete(
  proposer: Proposer,
  { resource }: DeletePlan,
): Promise<ValidChange> {
  const { subject, request } = proposer;
  const { uid, annotations } = resource.object.metadata;
  if (annotations?.[PAUSED] === 'true') {
    throw coded(
      ConflictError,
      refusal('deleting-while-paused', { name: subject.object.name }),
    );
  }
  requireLivePrunable(resource.object.json);

  const edit: ManifestEdit = { ...subject, action: 'delete' };
  const proposal: Proposal = {
    request: { ...request, uid, fingerprint: digestOf([uid, 'delete']) },
    redundant: notInGit(subject),
    edit,
    draft: checkout => proposer.draft(checkout, edit),
  };
  return {
    async dryRun() {
      const { warnings } = await proposer.check(proposal);
      return dryRunOf(resource, warnings, {
        type: 'pull-request',
      });
    },
    deliver: () => proposer.submit(proposal),
  };
}
