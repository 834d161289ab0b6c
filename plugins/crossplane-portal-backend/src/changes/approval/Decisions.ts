import { ConflictError, NotAllowedError } from '@backstage/errors';
import {
  refusal,
  type Change,
  type ChangeState,
  type SecretsRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import {
  approvalsOpenTo,
  isRequester,
  mayWithdrawChange,
  requireApprover,
} from '../../access/history';
import { coded } from '../../model/errors';
import {
  addressOf,
  decided,
  hasLapsed,
  movedTo,
  readyToResume,
  unapproved,
  withdrawnBy,
  type ChangeRecord,
} from '../../model/history/records';
import {
  findChange,
  shownChange,
  type HistorySources,
} from '../../queries/history/shown';
import type { Withdrawals } from '../delivery/git/Withdrawals';
import { maskedRemark, type Remark } from './maskedRemark';
import type { Resumer } from './Resumer';

interface Services extends HistorySources {
  resumer: Resumer;
  withdrawals: Pick<Withdrawals, 'withdraw'>;
  lapseHours: number;
}

function requireState(record: ChangeRecord, ...states: ChangeState[]): void {
  const state = hasLapsed(record) ? 'lapsed' : record.state;
  if (!states.includes(state))
    throw coded(ConflictError, refusal(`change-is-${state}`));
}

/** What people do with a change that waits. Of two who act at once, the database lets one go first. */
export class Decisions {
  constructor(private readonly services: Services) {}

  /** One person's approval answers each policy that names them. */
  async approve(access: Access, id: string, given: Remark): Promise<Change> {
    const { resumer, lapseHours } = this.services;
    const { found, remark } = await this.#find(access, id, given);
    const record = await this.#decide(access, found, (now, policies) => {
      const approved = decided(now, access.caller.ref, {
        ...remark,
        decision: 'approved',
        policies,
      });
      approved.approvals = now.approvals.map(one =>
        policies.includes(one.policy)
          ? { ...one, approvedBy: access.caller.ref }
          : one,
      );
      return unapproved(approved).length
        ? approved
        : readyToResume(approved, lapseHours);
    });
    if (record?.progress === 'unsent') await resumer.resume(record);
    return this.#shown(access, id);
  }

  async reject(access: Access, id: string, given: Remark): Promise<Change> {
    const { found, remark } = await this.#find(access, id, given);
    await this.#decide(access, found, (now, policies) =>
      movedTo(
        decided(now, access.caller.ref, {
          ...remark,
          decision: 'rejected',
          policies,
        }),
        'rejected',
      ),
    );
    return this.#shown(access, id);
  }

  async withdraw(access: Access, id: string, given: Remark): Promise<Change> {
    const { index, activity, withdrawals } = this.services;
    const { found, remark } = await this.#find(access, id, given);
    if (!mayWithdrawChange(index, access, found))
      throw coded(NotAllowedError, refusal('withdrawal-not-allowed'));
    if (found.state === 'proposed') {
      const which = { ...remark, url: found.pullRequest?.url };
      await withdrawals.withdraw(access, addressOf(found), which);
    } else
      await activity.amend(found.id, now => {
        requireState(now, 'awaiting-approval', 'awaiting-secrets');
        return withdrawnBy(now, access.caller.ref, remark);
      });
    return this.#shown(access, id);
  }

  async enterSecrets(
    access: Access,
    id: string,
    request: SecretsRequest,
  ): Promise<Change> {
    const record = await findChange(this.services, access, id);
    if (!isRequester(access, record))
      throw coded(NotAllowedError, refusal('secrets-only-for-requester'));
    requireState(record, 'awaiting-secrets');
    await this.services.resumer.resumeWithSecrets(access, record, request);
    return this.#shown(access, id);
  }

  async #find(access: Access, id: string, given: Remark) {
    const found = await findChange(this.services, access, id);
    const { index } = this.services;
    return {
      found,
      remark: await maskedRemark(index, addressOf(found), given),
    };
  }

  /** Whether a change is found outdated now or was a moment ago makes no difference to the answer. */
  async #decide(
    access: Access,
    found: ChangeRecord,
    decide: (record: ChangeRecord, policies: string[]) => ChangeRecord,
  ): Promise<ChangeRecord | undefined> {
    return this.services.activity.amend(found.id, now => {
      requireApprover(access, now);
      if (now.state === 'outdated') return undefined;
      requireState(now, 'awaiting-approval');
      const policies = approvalsOpenTo(access, now).map(one => one.policy);
      if (policies.length) return decide(now, policies);
      const others = unapproved(now).flatMap(one => one.approvers);
      throw coded(
        ConflictError,
        refusal('waits-for-other-approvers', { approvers: others.join(', ') }),
      );
    });
  }

  async #shown(access: Access, id: string): Promise<Change> {
    const record = await findChange(this.services, access, id);
    return shownChange(this.services.index, access, record);
  }
}
