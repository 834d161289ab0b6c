import type { LoggerService } from '@backstage/backend-plugin-api';
import type { ChangeState } from '@crossplane-portal/plugin-crossplane-portal-common';
import pLimit from 'p-limit';
import type { Callers } from '../access/Callers';
import type { ChangePipeline } from '../changes/ChangePipeline';
import { expiryIntent } from '../changes/intents/expiry';
import type { PortalIndex } from '../index/PortalIndex';
import { publicError } from '../kube/publicError';
import { PORTAL_SUBJECT } from '../model/caller';
import { BusyError, OutdatedError, UnconfirmedError } from '../model/errors';
import { addressOf, entryAbout, newChange } from '../model/history/records';
import type { Resource } from '../model/resource';
import type { ActivityStore } from '../store/activity/ActivityStore';
import type { SentNotices } from '../store/SentNotices';

/** So a resource goes within a minute of whatever held it up. */
const RETRY_MS = 30_000;
const AT_ONCE = 4;
/** The ends of a delete that nobody has chosen. */
const UNDECIDED: ChangeState[] = ['failed', 'outdated'];

/**
 * Deletes the resources that have `on-expiry: delete` when their time has come. Every replica
 * runs one, and the pipeline makes one change of their attempts.
 */
export class ExpiryDeleter {
  /** By key, each with when it is to be tried next. */
  readonly #doomed = new Map<string, { resource: Resource; at: number }>();
  readonly #running = new Map<string, Promise<void>>();
  readonly #limit = pLimit(AT_ONCE);
  #stopped = false;

  constructor(
    private readonly options: {
      index: PortalIndex;
      pipeline: Pick<ChangePipeline, 'run'>;
      callers: Pick<Callers, 'portalAccess'>;
      activity: ActivityStore;
      sent: SentNotices;
      logger: LoggerService;
    },
  ) {
    options.index.events.on('resource', (previous, next) => {
      if (next) this.#track(next);
      else if (previous) this.#doomed.delete(previous.key);
    });
    for (const resource of options.index.resources()) this.#track(resource);
  }

  #track(resource: Resource): void {
    const { onExpiry, expiresAt, health, uid } = resource.summary;
    if (!onExpiry || !expiresAt || health === 'deleting') {
      this.#doomed.delete(resource.key);
      return;
    }
    const known = this.#doomed.get(resource.key);
    const { uid: knownUid, expiresAt: knownDate } =
      known?.resource.summary ?? {};
    const isSame = known && knownUid === uid && knownDate === expiresAt;
    const at = isSame ? known.at : Date.parse(expiresAt);
    this.#doomed.set(resource.key, { resource, at });
  }

  async tick(now: number): Promise<void> {
    for (const [key, doomed] of this.#doomed) {
      const { resource, at } = doomed;
      if (at > now || resource.summary.stale || this.#running.has(key))
        continue;
      doomed.at = now + RETRY_MS;
      const work = this.#limit(() => this.#delete(resource))
        .catch(error =>
          this.options.logger.warn(
            `Cannot delete ${key}, which has expired: ${publicError(error).message}`,
          ),
        )
        .finally(() => this.#running.delete(key));
      this.#running.set(key, work);
    }
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all(this.#running.values());
  }

  async #delete({ summary, owners }: Resource): Promise<void> {
    const { pipeline, callers, activity, sent } = this.options;
    const { cluster, uid, expiresAt } = summary;
    if (this.#stopped || !expiresAt) return;
    const attempts = async () =>
      (
        await activity.latestChanges(summary, {
          actor: PORTAL_SUBJECT,
          uids: [uid],
        })
      ).filter(({ expiredAt }) => expiredAt === expiresAt);
    // One that people have turned down, or have let lapse, is not asked for again.
    if (!(await attempts()).every(({ state }) => UNDECIDED.includes(state)))
      return;

    const reason = `It expired at ${expiresAt}.`;
    try {
      const intent = expiryIntent(addressOf(summary), { uid, expiresAt });
      await pipeline.run(await callers.portalAccess(), intent, { reason });
    } catch (thrown) {
      const error = publicError(thrown);
      if (error instanceof OutdatedError || error.name === 'NotFoundError')
        return;
      if (error instanceof BusyError || error instanceof UnconfirmedError)
        throw error;
      // A failure is recorded once, and is tried again in silence.
      const notice = `not-deleted:${Date.parse(expiresAt)}`;
      if ((await attempts()).some(({ state }) => state !== 'outdated')) return;
      if (!(await sent.claim({ cluster, uid, notice }))) return;
      await activity.add(
        newChange(entryAbout({ ...summary, owners }), {
          action: 'delete',
          state: 'failed',
          origin: 'portal',
          requestedBy: PORTAL_SUBJECT,
          diff: [],
          reason,
          note: error.message,
          expiredAt: expiresAt,
          untold: true,
        }),
      );
    }
  }
}
