import { ConflictError } from '@backstage/errors';
import { kustomizationChanges } from '../../../git/files/kustomization';
import { PAUSED } from '../../../model/health/verdict';
import { dryRunOf } from '../../Outcome';
import type { DeletePlan } from '../../Plan';
import type { ValidChange } from '../Delivery';
import { digestOf } from './digest';
import type { Proposer } from './Proposer';
import type { Proposal } from './submit';

export async function proposeDelete(
  proposer: Proposer,
  { resource }: DeletePlan,
): Promise<ValidChange> {
  const { file: place, manifestName, request } = proposer;
  const { uid, annotations } = resource.object.metadata;
  if (annotations?.[PAUSED] === 'true') {
    throw new ConflictError(
      `Resume ${manifestName.name} first. Crossplane does not finish deleting a paused resource, and by then it would no longer be in Git.`,
    );
  }

  const proposal: Proposal = {
    request: { ...request, uid, fingerprint: digestOf([uid, 'delete']) },
    redundant: proposer.notInGit(),
    async draft(checkout) {
      const found = await checkout.find(manifestName, place);
      if (!found) return undefined;
      const { file, document, manifest } = found;
      const change = file.removing(document);
      const listing =
        change.text === undefined
          ? await kustomizationChanges(checkout, change, place.root)
          : [];
      return {
        changes: [change, ...listing],
        ...proposer.describe({ path: file.path, before: manifest }),
      };
    },
  };
  return {
    async dryRun() {
      await proposer.check(proposal);
      return dryRunOf(resource, [], {
        type: 'pull-request',
      });
    },
    deliver: () => proposer.submit(proposal),
  };
}
