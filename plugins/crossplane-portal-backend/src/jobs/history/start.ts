import type { KeyObject } from 'node:crypto';
import { toError } from '@backstage/errors';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { PageLinks } from '@crossplane-portal/plugin-crossplane-portal-common';
import { platformTeamOf, type PortalConfig } from '../../config/readConfig';
import type { PortalIndex } from '../../index/PortalIndex';
import type { SeenSettings } from '../../store/activity/SeenSettings';
import { everySecond } from '../everySecond';
import { ExpiryDeleter } from '../ExpiryDeleter';
import { changeTeller } from '../notifications/changeNotices';
import { ChangeKeeper } from './ChangeKeeper';
import { ClusterRecorder } from './ClusterRecorder';
import { ProposalFollower } from './ProposalFollower';
import { Sightings } from './Sightings';

type OptionsOf<Job extends new (options: never) => unknown> =
  ConstructorParameters<Job>[0];

type Options = Omit<OptionsOf<typeof ChangeKeeper>, 'tell'> &
  Omit<OptionsOf<typeof ProposalFollower>, 'pollSeconds'> &
  OptionsOf<typeof ExpiryDeleter> & {
    config: PortalConfig;
    notifications: NotificationService;
    links: PageLinks;
  };

const DAY_MS = 86_400_000;
const PURGE_MS = 3_600_000;

/**
 * Reads what the history last saw of each cluster. The function that it returns must get the
 * index before that has seen any object, and returns the one that starts the jobs.
 */
export async function prepareHistoryJobs(
  seen: SeenSettings,
  clusters: string[],
  maskKey: KeyObject,
) {
  const since = await seen.recordedSince(clusters);
  const stored = await Promise.all(clusters.map(name => seen.living(name)));
  const sightings = new Map(
    clusters.map((name, i) => {
      const marks = new Map(stored[i].map(({ uid, mark }) => [uid, mark]));
      return [name, new Sightings(marks, maskKey)];
    }),
  );
  return (index: PortalIndex) => {
    index.events.on('object', event =>
      sightings.get(event.cluster)?.see(event),
    );
    return (options: Options) => start(options, { seen, since, sightings });
  };
}

/** Returns the function that stops them. */
function start(
  options: Options,
  watched: {
    seen: SeenSettings;
    since: Map<string, number>;
    sightings: Map<string, Sightings>;
  },
): () => Promise<void> {
  const { index, activity, config, hosts, logger } = options;
  const { seen, since } = watched;
  const run = (job: string, round: (now: number) => Promise<void>) =>
    everySecond(round, error => logger.error(`Cannot ${job}`, toError(error)));

  const recorders = [...watched.sightings].map(([name, sightings]) => {
    const recorder = new ClusterRecorder({
      cluster: index.cluster(name),
      events: index.events,
      sightings,
      activity,
      seen,
      recordedSince: since.get(name) ?? Date.now(),
      mergeWaitMs: (2 * config.gitPollSeconds + 5) * 1000,
    });
    return run(`record the changes of ${name}`, () => recorder.tick());
  });
  const keeper = new ChangeKeeper({
    ...options,
    tell: changeTeller({
      ...options,
      enabled: config.notifications.enabled,
      platformTeam: platformTeamOf(config),
    }),
  });
  const proposals = new ProposalFollower({
    ...options,
    pollSeconds: config.gitPollSeconds,
  });
  const deleter = new ExpiryDeleter(options);

  const retentionMs = config.history.retentionDays * DAY_MS;
  let purgeAt = 0;
  const stops = [
    ...recorders,
    run('go on with changes', now => keeper.tick(now)),
    run('delete what has expired', now => deleter.tick(now)),
    run('forget old history', async now => {
      if (
        now < purgeAt ||
        (await activity.purge(Math.max(now - retentionMs, 0)))
      )
        return;
      await seen.forgetDeleted(now);
      purgeAt = now + Math.min(PURGE_MS, retentionMs);
    }),
    ...(hosts.size
      ? [run('follow proposed changes', now => proposals.tick(now))]
      : []),
  ];
  return async () => {
    await Promise.all(stops.map(stop => stop()));
    await Promise.all([keeper.idle(), deleter.stop()]);
  };
}
