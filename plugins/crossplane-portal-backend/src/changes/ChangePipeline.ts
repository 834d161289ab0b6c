import type { Access } from '../access/Access';
import type { ClusterAsCaller } from '../access/impersonation';
import type { PortalIndex } from '../index/PortalIndex';
import type { ResourceLocation } from '../model/resource';
import { requireRoute } from './authorize';
import type { Delivery, ValidChange } from './delivery/Delivery';
import { DirectDelivery } from './delivery/direct/DirectDelivery';
import { GitDelivery } from './delivery/git/GitDelivery';
import type { GitServices } from './delivery/git/Proposer';
import { explainFailure, retryingLostRaces } from './failures';
import type { Intent } from './Intent';
import { dryRunOf, type Delivered, type Outcome } from './Outcome';
import type { Plan } from './Plan';
import { requireUnblocked } from './requireUnblocked';

export interface ChangePipelineOptions {
  index: PortalIndex;
  git: GitServices;
}

/**
 * The one way in which the portal changes a resource, for pages, templates and MCP
 * alike: authorize, plan, validate, deliver. Only the last step writes, so a dry
 * run is the same path without it.
 */
export class ChangePipeline {
  constructor(private readonly options: ChangePipelineOptions) {}

  run<Subject extends ResourceLocation>(
    access: Access,
    intent: Intent<Subject>,
  ): Promise<Delivered>;
  run<Subject extends ResourceLocation>(
    access: Access,
    intent: Intent<Subject>,
    options: { dryRun?: boolean },
  ): Promise<Outcome>;
  run<Subject extends ResourceLocation>(
    access: Access,
    intent: Intent<Subject>,
    { dryRun }: { dryRun?: boolean } = {},
  ): Promise<Outcome> {
    return retryingLostRaces(async () => {
      // Authorize: may this caller change it, and by which route may anyone?
      const { cluster, subject, object } = await intent.authorize(
        this.options.index,
        access,
      );
      const route = requireRoute(
        cluster.config.delivery,
        subject.address,
        object,
        intent.touches,
      );

      // Plan: exactly what is to be written, from a fresh read and within the schema.
      const plan = intent.plan(subject, { access, cluster });

      try {
        // Validate: does anything stand in its way, and can this route carry it?
        const delivery: Delivery =
          route.type === 'git'
            ? new GitDelivery(
                this.options.git,
                route.target,
                cluster,
                access.caller.ref,
              )
            : new DirectDelivery(cluster, access.caller.ref);
        const change = await validate(plan, delivery, cluster);

        // Deliver.
        const outcome = await (dryRun ? change.dryRun() : change.deliver());
        return withoutPasswords(outcome, plan);
      } catch (error) {
        throw explainFailure(plan, error);
      }
    });
  }
}

async function validate(
  plan: Plan,
  delivery: Delivery,
  cluster: Pick<ClusterAsCaller, 'portalApi' | 'callerApi' | 'usages'>,
): Promise<ValidChange> {
  if (plan.action === 'delete') await requireUnblocked(cluster, plan.resource);
  // With nothing to write, neither the cluster nor Git is asked.
  if (plan.action === 'update' && !plan.edits.length)
    return {
      dryRun: async () => dryRunOf(plan.resource, [], { type: 'none' }),
      deliver: async () => ({
        type: 'unchanged',
        summary: plan.resource.summary,
        warnings: [],
      }),
    };
  return delivery.validate(plan);
}

/** The API server's warnings about a spec may quote it. */
function withoutPasswords(outcome: Outcome, plan: Plan): Outcome {
  return plan.action === 'create' || plan.action === 'update'
    ? { ...outcome, warnings: outcome.warnings.map(plan.scrub) }
    : outcome;
}
