import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import {
  offeringTitleOf,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalIndex } from '../../index/PortalIndex';
import type { Resource } from '../../model/resource';
import { whereaboutsOf, type Notice, type Notices } from './Notices';

const TICK_MS = 2000;
const RETRY_MS = 60_000;
const DAY_MS = 86_400_000;

const LAST_CALL_MS = 3_600_000;

/** Once the time has come, the owners hear what became of the delete instead. */
function deletionNoticeOf(
  summary: ResourceSummary,
  expiry: number,
  now: number,
): Notice | undefined {
  if (expiry <= now) return undefined;
  const isLast = expiry - now <= LAST_CALL_MS;
  const time = new Date(expiry).toISOString().slice(0, 16).replace('T', ' at ');
  return {
    id: `${isLast ? 'deleting-soon' : 'deleting'}:${expiry}`,
    topic: 'Expiry',
    severity: 'high',
    title: `${offeringTitleOf(summary)} ${summary.name} is to be deleted on ${time} UTC`,
    description: `It is ${whereaboutsOf(summary)}, and its data goes with it. To keep it, extend it on its page.`,
  };
}

/** The notice that is due now. Its id holds the date, so a new date brings new notices. */
export function expiryNoticeOf(
  summary: ResourceSummary,
  now: number,
  noticeDays: number,
): Notice | undefined {
  const expiry = Date.parse(summary.expiresAt ?? '');
  if (
    !(expiry - noticeDays * DAY_MS <= now) ||
    summary.parent ||
    summary.health === 'deleting'
  )
    return undefined;
  if (summary.onExpiry) return deletionNoticeOf(summary, expiry, now);
  const expired = expiry <= now;
  const date = new Date(expiry).toISOString().slice(0, 10);
  return {
    id: `${expired ? 'expired' : 'expiring'}:${expiry}`,
    topic: 'Expiry',
    severity: expired ? 'high' : 'normal',
    title: `${offeringTitleOf(summary)} ${summary.name} ${expired ? 'has expired' : `expires on ${date}`}`,
    description: `It is ${whereaboutsOf(summary)}. Nothing is deleted automatically: delete it if it is no longer needed, or move its expiry date.`,
  };
}

/** Tells owners before and at a resource's expiry. Every replica runs one, and the database lets one of them send. */
export class ExpiryNotifier {
  /** The resources that have an expiry date, each with the last notice that is known to be sent. */
  readonly #dated = new Map<string, { resource: Resource; sent?: string }>();
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly options: {
      index: PortalIndex;
      notices: Notices;
      noticeDays: number;
      logger: LoggerService;
    },
  ) {
    const track = (
      previous: Resource | undefined,
      resource: Resource | undefined,
    ) => {
      if (resource?.summary.expiresAt)
        this.#dated.set(resource.key, {
          ...this.#dated.get(resource.key),
          resource,
        });
      else if (previous) this.#dated.delete(previous.key);
    };
    options.index.events.on('resource', track);
    for (const resource of options.index.resources())
      track(undefined, resource);
    this.#schedule(TICK_MS);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #schedule(ms: number): void {
    this.#timer = setTimeout(async () => {
      const succeeded = await this.#tick(Date.now());
      if (this.#timer) this.#schedule(succeeded ? TICK_MS : RETRY_MS);
    }, ms);
  }

  async #tick(now: number): Promise<boolean> {
    const { notices, noticeDays, logger } = this.options;
    let succeeded = true;
    for (const dated of this.#dated.values()) {
      const { summary, key } = dated.resource;
      const notice = summary.stale
        ? undefined
        : expiryNoticeOf(summary, now, noticeDays);
      const occasion = `${summary.uid} ${notice?.id}`;
      if (!notice || dated.sent === occasion) continue;
      try {
        await notices.sendOnce(dated.resource, notice);
        dated.sent = occasion;
      } catch (error) {
        logger.warn(
          `Cannot tell the owners of ${key} of its expiry: ${toError(error).message}`,
        );
        succeeded = false;
      }
    }
    return succeeded;
  }
}
