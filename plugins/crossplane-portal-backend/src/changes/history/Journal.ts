import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import {
  refusal,
  type PolicyMatch,
  type Preview,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { Callers } from '../../access/Callers';
import type { ClusterAsCaller } from '../../access/impersonation';
import { publicError } from '../../kube/publicError';
import { identityOf, PORTAL_SUBJECT } from '../../model/caller';
import { coded, OutdatedError, UnconfirmedError } from '../../model/errors';
import {
  entryAbout,
  lapseIn,
  movedTo,
  newChange,
  proposalOf,
  unapproved,
  type ChangeRecord,
} from '../../model/history/records';
import type { Prices } from '../../queries/cost/Prices';
import { isProtected } from '../../queries/protection';
import { approvalsFor, requireAsApproved } from '../approval/approvals';
import { heldOutcomeOf, repeatOf } from '../approval/held';
import type { ValidChange } from '../delivery/Delivery';
import { explainFailure, isLostRace } from '../failures';
import type { Intent } from '../Intent';
import type { Applied, Delivered, Proposed } from '../Outcome';
import { locationOf, scrubberFor, writesNothing, type Plan } from '../Plan';
import { warningsIn } from '../policy/Policies';
import { describeChange, diffTo } from './describe';
import { expirySetBy } from './expirySetBy';
import { settleInterrupted, type InterruptionServices } from './interrupted';
import { outdateOthers } from './outdateOthers';

interface JournalServices extends InterruptionServices {
  prices: Prices;
  callers: Pick<Callers, 'remember'>;
  logger: LoggerService;
}

/** A change that policy has let through, or has let wait. */
export interface JudgedPlan {
  access: Access;
  cluster: ClusterAsCaller;
  intent: Pick<Intent, 'action' | 'order' | 'reverts'>;
  plan: Plan;
  preview?: Preview;
  policies: PolicyMatch[];
  reason?: string;
  /** The record of a change that was approved or interrupted, and now goes on. */
  resuming?: ChangeRecord;
}

const refOf = ({ id, state }: ChangeRecord) => ({ id, state });

/** Protection is an object of its own, so its plan cannot tell. */
async function isAsWanted({ cluster, plan }: JudgedPlan): Promise<boolean> {
  if (plan.action !== 'protect') return writesNothing(plan);
  const { ref } = plan.resource.tree;
  return plan.enabled === (await isProtected(cluster.callerApi, ref));
}

/**
 * The pipeline's record step. A change is recorded before it is delivered and its outcome
 * afterwards, both under the resource's lock. So whoever gets that lock and finds a record
 * without an outcome knows that its sender has gone.
 */
export class Journal {
  constructor(private readonly services: JournalServices) {}

  settleInterrupted(cluster: ClusterAsCaller, address: ResourceAddress) {
    return settleInterrupted(this.services, cluster, address);
  }

  /** Delivers the change, or holds it for its approvers. */
  async record(judged: JudgedPlan, valid: ValidChange): Promise<Delivered> {
    const { plan, resuming, preview } = judged;
    if (await isAsWanted(judged)) {
      if (resuming) throw coded(OutdatedError, refusal('nothing-to-change'));
      return valid.deliver(preview);
    }
    const record = await this.#draft(judged);
    if (resuming) requireAsApproved(record, resuming);
    if (unapproved(record).length) return this.#hold(judged, record, valid);

    const isSeen = record.diff.length > 0 || plan.action === 'delete';
    const sending = movedTo(record, 'applying', {
      progress: 'sending',
      unseen: isSeen || plan.action === 'create',
    });
    await this.#write(sending, resuming);
    const outcome = await valid
      .deliver(preview)
      .catch(error => this.#fail(judged, sending, error));
    if (outcome.type !== 'applied' && outcome.type !== 'proposed')
      throw new Error(`A delivery that was to write ended as ${outcome.type}`);
    const change = await this.#finish(judged, sending, outcome).catch(error => {
      // The change has been made, so its caller must hear that. A job completes the record.
      this.services.logger.error('Cannot record an outcome', toError(error));
      return sending;
    });
    return { ...outcome, change: refOf(change) };
  }

  async #draft(judged: JudgedPlan): Promise<ChangeRecord> {
    const { access, cluster, intent, plan, policies, resuming } = judged;
    const { address, xrd, placement } = locationOf(plan);
    const { diff, preview, cost, ...pending } = await describeChange(
      this.services.prices,
      judged,
    );
    const { order } = pending;
    const found = {
      diff,
      preview,
      cost,
      baseVersion:
        plan.action === 'create'
          ? undefined
          : plan.resource.object.metadata.resourceVersion,
      approvals: approvalsFor(policies, resuming?.approvals),
      warnings: warningsIn(policies),
    };
    if (resuming?.pending) {
      const { generation } = pending;
      return {
        ...resuming,
        ...found,
        pending: { ...resuming.pending, generation },
      };
    }
    const entry = entryAbout({
      ...address,
      uid: plan.action === 'create' ? undefined : plan.resource.summary.uid,
      kind: placement.type.kind,
      offeringTitle: xrd.summary.title,
      owners: cluster.owners.of(address.namespace),
    });
    return newChange(entry, {
      ...found,
      action: intent.action,
      offeringAction:
        plan.action === 'update' ? plan.offeringAction : undefined,
      state: 'applying',
      origin: 'portal',
      requestedBy: access.caller.ref,
      reason: judged.reason || undefined,
      reverts: intent.reverts,
      requestId: order.type === 'create' ? order.request.requestId : undefined,
      expiredAt: order.type === 'delete' ? order.expiresAt : undefined,
      resumed: access.caller.ref === PORTAL_SUBJECT,
      pending: { ...pending, requester: identityOf(access.caller) },
    });
  }

  /** A change that goes on must be as it was when that began: not withdrawn since, nor sent by another replica. */
  async #write(record: ChangeRecord, resuming?: ChangeRecord): Promise<void> {
    const { activity } = this.services;
    if (!resuming) return activity.add(record);
    const written = await activity.amend(record.id, ({ state, progress }) =>
      state === resuming.state && progress === resuming.progress
        ? record
        : undefined,
    );
    if (!written) throw coded(OutdatedError, refusal('no-longer-waiting'));
    return undefined;
  }

  async #hold(
    judged: JudgedPlan,
    draft: ChangeRecord,
    valid: ValidChange,
  ): Promise<Delivered> {
    const { activity, callers, lapseHours } = this.services;
    const { access, resuming } = judged;
    const repeat = !resuming && (await repeatOf(activity, judged, draft));
    if (repeat) return repeat;
    // Nobody is asked to approve what the cluster or Git would refuse.
    const { warnings } = await valid.dryRun();
    const record = movedTo(draft, 'awaiting-approval', {
      lapsesAt: lapseIn(lapseHours),
    });
    if (record.pending && !resuming)
      record.pending.requester = await callers.remember(access.caller);
    if (record.expiredAt && record.uid)
      record.expirySetBy = await expirySetBy(activity, record, record.uid);
    await this.#write(record, resuming);
    return heldOutcomeOf(judged, record, warnings);
  }

  async #fail(
    { plan, resuming }: JudgedPlan,
    sending: ChangeRecord,
    error: unknown,
  ): Promise<never> {
    const { activity, logger } = this.services;
    const explained = explainFailure(plan, error);
    const note = scrubberFor(plan)(publicError(explained).message);
    const settle = () => {
      if (explained instanceof UnconfirmedError)
        return activity.amend(sending.id, now =>
          resuming ? now : { ...now, progress: 'unconfirmed' },
        );
      // Nothing was written. Whoever resumed it decides what that means.
      if (resuming) return activity.amend(sending.id, () => resuming);
      // Either is tried again, and would leave a record each time.
      return isLostRace(explained) || sending.expiredAt
        ? activity.remove(sending.id)
        : activity.amend(sending.id, now => movedTo(now, 'failed', { note }));
    };
    await settle().catch(failure =>
      logger.error('Cannot record a failure', toError(failure)),
    );
    throw error;
  }

  /** The record of an earlier sending of the same request, which the delivery has answered with. */
  async #earlier(sending: ChangeRecord, outcome: Applied | Proposed) {
    const { activity } = this.services;
    if (outcome.type === 'proposed')
      return activity.changeProposedIn(
        proposalOf(outcome.pullRequest.url, sending),
      );
    if (sending.action !== 'create' && sending.action !== 'delete')
      return undefined;
    const applied = await activity.latestChanges(
      sending,
      { uids: [outcome.summary.uid], states: ['applied'] },
      200,
    );
    return applied.find(({ action }) => action === sending.action);
  }

  async #finish(
    { plan, resuming }: JudgedPlan,
    sending: ChangeRecord,
    outcome: Applied | Proposed,
  ): Promise<ChangeRecord> {
    const { activity, pullRequests } = this.services;
    const earlier = await this.#earlier(sending, outcome);
    if (earlier && !resuming) {
      await activity.remove(sending.id);
      return earlier;
    }
    let record: ChangeRecord;
    if (earlier)
      record = movedTo(sending, 'outdated', {
        note: 'Another request has made the same change.',
      });
    else if (outcome.type === 'proposed') {
      const opened = await pullRequests.get(sending);
      record = movedTo(sending, 'proposed', {
        pullRequest: outcome.pullRequest,
        hosted: opened && {
          repository: opened.repository,
          number: opened.number,
        },
      });
    } else {
      const { object, summary } = outcome;
      const isWritten = plan.action === 'create' || plan.action === 'update';
      record = movedTo(sending, 'applied', {
        uid: summary.uid,
        ...(isWritten && {
          diff: diffTo(plan, object.json),
          version: object.metadata.resourceVersion,
        }),
      });
    }
    await activity.amend(record.id, () => record);
    await outdateOthers(activity, record);
    return record;
  }
}
