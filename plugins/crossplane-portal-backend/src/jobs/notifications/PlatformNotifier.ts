import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { PortalIndex } from '../../index/PortalIndex';
import type { Trouble } from '../../model/health/memory';
import { causeIdOf } from '../../model/health/news';
import type { Resource } from '../../model/resource';
import type { ToldCauses } from '../../store/ToldCauses';
import { ATTEMPTS, recipientsOf, RETRY_MS, type Notices } from './Notices';
import { platformNoticeOf } from './wording';

interface Pending {
  cluster: string;
  trouble: Trouble;
  at: number;
  failures: number;
}

/** Tells the platform team of each cause that is theirs, once while any resource has it. */
export class PlatformNotifier {
  readonly #pending = new Map<string, Pending>();

  constructor(
    private readonly options: {
      index: PortalIndex;
      causes: ToldCauses;
      notices: Notices;
      /** The groups that are the platform team. */
      team: string[];
      logger: LoggerService;
    },
  ) {}

  /** Whether telling the platform team tells all of a resource's owners too. */
  reachesOwnersOf(resource: Resource): boolean {
    return recipientsOf(resource).every(ref => this.options.team.includes(ref));
  }

  add({ summary: { cluster }, trouble }: Resource): void {
    if (!trouble || !this.options.team.length) return;
    const pending = { cluster, trouble, at: 0, failures: 0 };
    this.#pending.set(`${cluster} ${trouble.key}`, pending);
  }

  forgetEnded(): Promise<void> {
    return this.options.causes.forgetEnded();
  }

  async tick(now: number): Promise<void> {
    for (const [id, pending] of this.#pending) {
      if (pending.at > now) continue;
      try {
        await this.#tell(pending);
        this.#pending.delete(id);
      } catch (error) {
        this.options.logger.warn(
          `Cannot notify the platform team of ${id}: ${toError(error).message}`,
        );
        pending.at = now + RETRY_MS;
        if (++pending.failures >= ATTEMPTS) this.#pending.delete(id);
      }
    }
  }

  async #tell({ cluster, trouble }: Pending): Promise<void> {
    const { index, causes, notices, team } = this.options;
    const row = { cluster, cause: causeIdOf(trouble) };
    if (!(await causes.claim(row))) return;
    const resources = index
      .cluster(cluster)
      .resources.troubled()
      .filter(resource => resource.trouble?.key === trouble.key);
    let told = false;
    try {
      if (!resources.length) return;
      const notice = platformNoticeOf(trouble, resources);
      await notices.send(resources[0], notice, team);
      told = true;
    } finally {
      if (!told) await causes.release(row);
    }
  }
}
