import type {
  PolicyMatch,
  ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import type { ClusterAsCaller } from '../access/impersonation';
import { targetIn } from '../access/targets';
import type { PortalIndex } from '../index/PortalIndex';
import { applyEdits } from '../model/edits';
import { RefusedError } from '../model/errors';
import type { ChangeRecord } from '../model/history/records';
import type { ResourceLocation } from '../model/resource';
import type { Prices } from '../queries/cost/Prices';
import type { ResourceLocks } from '../store/ResourceLocks';
import { requireRoute } from './authorize';
import { checkReferences } from './checkReferences';
import { costOfChange } from './costOfChange';
import type { Delivery, ValidChange } from './delivery/Delivery';
import { DirectDelivery } from './delivery/direct/DirectDelivery';
import { GitDelivery } from './delivery/git/GitDelivery';
import type { GitServices, Requester } from './delivery/git/Proposer';
import { explainFailure, retryingLostRaces } from './failures';
import { diffTo } from './history/describe';
import type { Journal } from './history/Journal';
import type { Intent } from './Intent';
import { dryRunOf, type Delivered, type DryRun, type Outcome } from './Outcome';
import { scrubberFor, wantedBy, writesNothing, type Plan } from './Plan';
import { withPolicies, type Policies } from './policy/Policies';
import { previewsFor, withPreview, type Previews } from './preview/previews';
import type { PreviewServices } from './preview/previewStep';
import { requireUnblocked } from './requireUnblocked';

export interface ChangePipelineOptions {
  index: PortalIndex;
  git: GitServices;
  locks: Pick<ResourceLocks, 'exclusively'>;
  previews: PreviewServices;
  prices: Prices;
  policies: Pick<Policies, 'govern'>;
  journal: Pick<Journal, 'record' | 'settleInterrupted'>;
}

export interface RunOptions {
  dryRun?: boolean;
  /** False has a dry run go without its preview. */
  preview?: boolean;
  /** Ends a dry run's preview. A real change goes on without its caller. */
  signal?: AbortSignal;
  /** Why the caller wants it, for the history and for whoever reviews it. */
  reason?: string;
  /** The record of a change that was approved or interrupted, and now goes on. */
  resuming?: ChangeRecord;
}

/**
 * The one way in which the portal changes a resource, for pages, templates and MCP
 * alike: authorize, plan, validate, preview, policy, record, deliver. Only the last two write, so a
 * dry run is the same path without them. Changes to one resource take turns, so those
 * that overlap end as if one had come after the other.
 */
export class ChangePipeline {
  constructor(private readonly options: ChangePipelineOptions) {}

  run<Subject extends ResourceLocation>(
    access: Access,
    intent: Intent<Subject>,
    options?: Pick<RunOptions, 'reason' | 'resuming'> & { dryRun?: false },
  ): Promise<Delivered>;
  run<Subject extends ResourceLocation>(
    access: Access,
    intent: Intent<Subject>,
    options: RunOptions & { dryRun: true },
  ): Promise<DryRun>;
  run<Subject extends ResourceLocation>(
    access: Access,
    intent: Intent<Subject>,
    options: RunOptions,
  ): Promise<Outcome>;
  async run<Subject extends ResourceLocation>(
    access: Access,
    intent: Intent<Subject>,
    options: RunOptions = {},
  ): Promise<Outcome> {
    const { dryRun = false } = options;
    const previews = previewsFor(
      this.options.previews,
      access.caller.ref,
      intent,
      options,
    );
    const allSteps = () =>
      retryingLostRaces(() => this.#attempt(access, intent, options, previews));
    if (dryRun) return allSteps();
    // A change that is refused anyway gets no turn, so it holds nobody up. One that does starts over, from a fresh read.
    const { cluster, address } = await this.#plan(access, intent);
    return this.options.locks.exclusively(address, async () => {
      await this.options.journal.settleInterrupted(cluster, address);
      return allSteps();
    });
  }

  /** What policy alone would say, with a refusal as the effect `deny`. For a change that has no preview, such as a delete. */
  async judge(access: Access, intent: Intent): Promise<PolicyMatch[]> {
    const { cluster, plan } = await this.#plan(access, intent);
    const { caller } = access;
    const { action } = intent;
    return this.options.policies
      .govern(
        { caller, action, cluster, plan, run: 'dry' },
        async given => given ?? [],
      )
      .catch(error => {
        if (!(error instanceof RefusedError)) throw error;
        return (error.fieldErrors ?? []).map(({ message }) => ({
          name: '',
          effect: 'deny',
          message,
        }));
      });
  }

  async #plan<Subject extends ResourceLocation>(
    access: Access,
    intent: Intent<Subject>,
  ) {
    // Authorize: may this caller change it, and by which route may anyone?
    const { cluster, subject, object } = await intent.authorize(
      this.options.index,
      access,
    );
    const { address } = subject;
    const route = requireRoute(
      cluster.config.delivery,
      address,
      object,
      intent.touches,
    );

    // Plan: exactly what is to be written, from a fresh read and within the schema.
    const plan = intent.plan(subject, { access, cluster });
    return { address, cluster, route, plan };
  }

  async #attempt<Subject extends ResourceLocation>(
    access: Access,
    intent: Intent<Subject>,
    { dryRun, preview: previewed = true, resuming, ...options }: RunOptions,
    previews: Previews,
  ): Promise<Outcome> {
    const { address, cluster, route, plan } = await this.#plan(access, intent);
    const reason =
      resuming?.reason ?? (options.reason && scrubberFor(plan)(options.reason));
    try {
      // Validate: does anything stand in its way, and can this route carry it?
      const delivery: Delivery =
        route.type === 'git'
          ? new GitDelivery(this.options.git, route.target, cluster, {
              ...requesterOf(access, cluster, address),
              reason,
            })
          : new DirectDelivery(cluster, access.caller.ref);
      const { listing } = this.options.git;
      const doubts = await checkReferences({ cluster, listing }, access, plan);
      const change = await validate(plan, delivery, cluster);

      // Preview. A dry run that is refused needs no preview.
      const tried = dryRun ? await change.dryRun() : undefined;
      const preview = await previews(cluster, plan);
      if (preview && plan.action === 'update')
        await intent.review?.(preview, plan, cluster);

      // Policy, then record and deliver.
      const dry = previewed ? 'dry' : 'unpreviewed';
      const outcome = await this.options.policies.govern(
        {
          caller: access.caller,
          action: intent.action,
          cluster,
          plan,
          preview,
          run: dryRun ? dry : 'real',
        },
        async policies => {
          const judged = { access, cluster, intent, plan, preview };
          const ended =
            tried ??
            (await this.options.journal.record(
              { ...judged, policies: policies ?? [], reason, resuming },
              change,
            ));
          return withPolicies(withPreview(ended, preview), policies);
        },
      );
      if (outcome.type === 'dry-run') {
        const { prices } = this.options;
        outcome.cost = await costOfChange(prices, cluster, plan, outcome);
        if (plan.action === 'update')
          outcome.diff = diffTo(plan, wantedBy(plan));
      }
      return withWarnings(withoutNewGeneration(outcome, plan), plan, doubts);
    } catch (error) {
      throw explainFailure(plan, error);
    }
  }
}

function requesterOf(
  access: Access,
  cluster: ClusterAsCaller,
  { offering, namespace }: ResourceAddress,
): Requester {
  const target = targetIn(cluster, offering, namespace);
  return { ref: access.caller.ref, mayRead: access.can('read', target) };
}

async function validate(
  plan: Plan,
  delivery: Delivery,
  cluster: Pick<ClusterAsCaller, 'portalApi' | 'callerApi' | 'usages'>,
): Promise<ValidChange> {
  // With nothing to write, neither the cluster nor Git is asked.
  if (plan.action !== 'create' && writesNothing(plan))
    return {
      dryRun: async () => dryRunOf(plan.resource, [], { type: 'none' }),
      deliver: async () => ({
        type: 'unchanged',
        summary: plan.resource.summary,
        warnings: [],
      }),
    };
  if (plan.action === 'delete') await requireUnblocked(cluster, plan.resource);
  return delivery.validate(plan);
}

/** A dry run's generation rises only if the spec differs, which would tell whether a guess at a masked value is right. */
function withoutNewGeneration(outcome: Outcome, plan: Plan): Outcome {
  if (outcome.type !== 'dry-run' || plan.action !== 'update') return outcome;
  const value = plan.resource.object.metadata.generation;
  const path = ['metadata', 'generation'];
  return {
    ...outcome,
    manifest: applyEdits(outcome.manifest, [{ path, value }]),
  };
}

/** The API server's warnings about a spec may quote it, so all are scrubbed. */
function withWarnings(outcome: Outcome, plan: Plan, more: string[]): Outcome {
  if (plan.action !== 'create' && plan.action !== 'update') return outcome;
  const warnings = [...outcome.warnings, ...(plan.warnings ?? []), ...more];
  return { ...outcome, warnings: warnings.map(plan.scrub) };
}
