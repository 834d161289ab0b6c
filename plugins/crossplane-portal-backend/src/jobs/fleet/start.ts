import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { Knex } from 'knex';
import pLimit from 'p-limit';
import type { GitServices } from '../../changes/delivery/git/Proposer';
import { Mover, type MoverServices } from '../../changes/fleet/Mover';
import type { Renderers } from '../../changes/preview/Renderers';
import type { PortalConfig } from '../../config/readConfig';
import type { Cluster } from '../../index/Cluster';
import { ImpactStore } from '../../store/fleet/ImpactStore';
import { JobLeases } from '../../store/fleet/JobLeases';
import { LostParts } from '../../store/fleet/LostParts';
import { RolloutStore } from '../../store/fleet/RolloutStore';
import { everySecond } from '../everySecond';
import { FleetNotices } from './FleetNotices';
import { LeasedJobs } from './LeasedJobs';
import { LossNotifier } from './LossNotifier';
import { runImpact } from './runImpact';
import { runRollout } from './runRollout';

const HOUR_MS = 3_600_000;

interface FleetOptions extends MoverServices {
  db: Knex;
  config: Pick<PortalConfig, 'admins' | 'defaultOwner' | 'notifications'>;
  git: GitServices;
  renderers: Renderers;
  notifications: NotificationService;
  logger: LoggerService;
}

/** An impact that began before these were known would take what is missing for gone. */
const canPreview = ({ reachability, definitions }: Cluster) =>
  reachability.status.state === 'connected' &&
  [definitions.xrds, definitions.compositions, definitions.revisions].every(
    ({ status }) => status.state === 'synced',
  );

/** Has this replica take up the impacts and rollouts that no other runs, and watch for lost parts. */
export function startFleet(options: FleetOptions) {
  const { db, index, config, git, renderers, logger } = options;
  const stores = {
    impacts: new ImpactStore(db),
    rollouts: new RolloutStore(db),
    lostParts: new LostParts(db),
  };
  const services = {
    ...options,
    ...stores,
    mover: new Mover(options),
    notices: new FleetNotices({ ...options, links: git.links }),
    places: pLimit(renderers.placesPerCaller),
    settleMs: config.notifications.settleSeconds * 1000,
  };
  const jobs = new LeasedJobs(new JobLeases(db), logger);
  const losses = new LossNotifier(services);
  let tidiedAt = 0;

  async function takeUpJobs(now: number) {
    for (const { id, cluster: name } of await stores.impacts.running()) {
      const cluster = index.findCluster(name);
      if (cluster && canPreview(cluster))
        jobs.offer('impact', id, stop =>
          runImpact(services, cluster, id, stop),
        );
    }
    for (const { id, cluster: name } of await stores.rollouts.due()) {
      const cluster = index.findCluster(name);
      if (cluster)
        jobs.offer('rollout', id, stop =>
          runRollout(services, cluster, id, stop),
        );
    }
    if (now < tidiedAt + HOUR_MS) return;
    tidiedAt = now;
    for (const store of Object.values(stores)) await store.forgetOld(now);
  }

  const stops = [
    everySecond(takeUpJobs, error =>
      logger.error('Cannot take up impacts and rollouts', toError(error)),
    ),
    everySecond(
      now => losses.tick(now),
      error => logger.error('Cannot tell of lost parts', toError(error)),
    ),
  ];
  return {
    ...stores,
    async stop() {
      await Promise.all([...stops.map(stop => stop()), jobs.stop()]);
    },
  };
}
