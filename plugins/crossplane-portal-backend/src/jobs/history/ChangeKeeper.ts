import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { Resumer } from '../../changes/approval/Resumer';
import {
  settleInterrupted,
  type InterruptionServices,
} from '../../changes/history/interrupted';
import type { PortalIndex } from '../../index/PortalIndex';
import {
  hasLapsed,
  movedTo,
  type ChangeRecord,
} from '../../model/history/records';
import type { ResourceLocks } from '../../store/ResourceLocks';

interface KeeperOptions extends InterruptionServices {
  index: PortalIndex;
  locks: Pick<ResourceLocks, 'exclusively'>;
  resumer: Pick<Resumer, 'resume'>;
  tell(record: ChangeRecord): Promise<void>;
  logger: LoggerService;
}

const AT_ONCE = 20;
/** A notice that could not be sent in this time is no longer news. */
const NEWS_MS = 3_600_000;

/** Does what is due for changes: lapses them, notifies of them, and takes up those that were interrupted. Every replica runs one. */
export class ChangeKeeper {
  readonly #running = new Set<Promise<void>>();

  constructor(private readonly options: KeeperOptions) {}

  /** It does not wait for the work, since one change can wait long for its lock. */
  async tick(now: number): Promise<void> {
    const { activity, logger } = this.options;
    const room = AT_ONCE - this.#running.size;
    for (const record of room > 0 ? await activity.claimDue(now, room) : []) {
      const work = this.#keep(record)
        .catch(error =>
          logger.warn(
            `Cannot go on with the change ${record.id} for now: ${toError(error).message}`,
          ),
        )
        .finally(() => this.#running.delete(work));
      this.#running.add(work);
    }
  }

  async idle(): Promise<void> {
    await Promise.all(this.#running);
  }

  async #keep(record: ChangeRecord): Promise<void> {
    const { activity, tell } = this.options;
    const { id, state, updatedAt } = record;
    if (state === 'applying') await this.#takeUp(record);
    else if (hasLapsed(record))
      await activity.amend(id, now =>
        hasLapsed(now) ? movedTo(now, 'lapsed', { untold: true }) : undefined,
      );
    else {
      if (record.untold && Date.now() < Date.parse(updatedAt) + NEWS_MS)
        await tell(record);
      await activity.amend(id, now =>
        now.state === state && now.updatedAt === updatedAt
          ? { ...now, untold: false }
          : undefined,
      );
    }
  }

  async #takeUp(record: ChangeRecord): Promise<void> {
    const { index, activity, locks, resumer } = this.options;
    const cluster = index.findCluster(record.cluster);
    if (!cluster) {
      const note = `The portal no longer has the cluster ${record.cluster}, so it cannot tell whether this was made.`;
      await activity.amend(record.id, now => movedTo(now, 'failed', { note }));
      return;
    }
    // Until then, an offering or an owner that is missing may only be late.
    if (
      !cluster.owners.known ||
      cluster.definitions.xrds.status.state === 'loading'
    ) {
      await activity.amend(record.id, now => now);
      return;
    }
    if (record.progress !== 'unsent')
      await locks.exclusively(record, () =>
        settleInterrupted(this.options, cluster, record),
      );
    const settled = await activity.getChange(record.id);
    if (settled?.progress === 'unsent') await resumer.resume(settled);
  }
}
