import { ConflictError } from '@backstage/errors';
import {
  offeringTitleOf,
  refusal,
  shortRef,
  type ResourceAddress,
  type RetirementMarks,
  type RetirementReason,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { targetOf } from '../access/targets';
import type { PortalIndex } from '../index/PortalIndex';
import { coded } from '../model/errors';
import type { Retirement } from '../queries/platform/Retirement';
import { readResource } from '../queries/readResource';
import type { RetirementMarkStore } from '../store/RetirementMarkStore';
import { whereaboutsOf, type Notices } from './notifications/Notices';

const DAY_MS = 86_400_000;

const REASONS: Record<RetirementReason, string> = {
  'owner-gone': 'its owner has left the catalog',
  'component-gone': 'its component has left the catalog',
  unused: 'nothing is known to depend on it',
  failing: 'it has been failing for long',
  expired: 'it is past its expiry date',
};

/** What the platform team can do about a resource that could be retired, short of deleting it. */
export class RetirementRequests {
  constructor(
    private readonly options: {
      index: PortalIndex;
      retirement: Retirement;
      marks: RetirementMarkStore;
      /** Absent where notifications are switched off. */
      notices?: Notices;
    },
  ) {}

  async notify(
    access: Access,
    address: ResourceAddress,
    { uid }: { uid?: string },
  ): Promise<RetirementMarks> {
    const { retirement, marks, notices } = this.options;
    const resource = await this.#read(access, address, uid);
    const { summary } = resource;
    const { name } = summary;
    if (!notices) throw coded(ConflictError, refusal('notifications-off'));
    const [{ reasons }] = (await retirement.assess([resource])).items;
    if (!reasons.length)
      throw coded(ConflictError, refusal('not-retirable', { name }));
    if (reasons.includes('owner-gone'))
      throw coded(ConflictError, refusal('owners-gone', { name }));
    await notices.send(resource, {
      id: 'retirement',
      topic: 'retirement',
      severity: 'normal',
      title: `Do you still need ${offeringTitleOf(summary)} ${name}?`,
      description: `${shortRef(access.caller.ref)} asks about this resource ${whereaboutsOf(summary)}, since ${reasons.map(reason => REASONS[reason]).join(', and ')}. If it is not needed, delete it.`,
    });
    const now = Date.now();
    return marks.set(summary, { notified_at: now }, now);
  }

  async snooze(
    access: Access,
    address: ResourceAddress,
    { uid, days }: { uid?: string; days: number },
  ): Promise<RetirementMarks> {
    const { summary } = await this.#read(access, address, uid);
    const now = Date.now();
    const until = days ? now + days * DAY_MS : null;
    return this.options.marks.set(summary, { snoozed_until: until }, now);
  }

  async #read(access: Access, address: ResourceAddress, uid?: string) {
    const { index } = this.options;
    access.require('platform', { cluster: address.cluster });
    const { resource } = await readResource(index, access, 'update', address);
    access.require('platform', targetOf(resource));
    if (uid && uid !== resource.summary.uid)
      throw coded(
        ConflictError,
        refusal('resource-recreated', { name: address.name }),
      );
    return resource;
  }
}
