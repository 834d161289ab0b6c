import { setTimeout as sleep } from 'node:timers/promises';
import type {
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import type { GitHosts } from '../git/hosts/GitHosts';
import type { PortalIndex } from '../index/PortalIndex';
import type { Listing } from '../queries/listing/Listing';
import type { PullRequestStore } from '../store/PullRequestStore';
import { PullRequestFollower } from './PullRequestFollower';

const REFRESH_SECONDS = 2;

/** One replica at a time asks the hosts and the clusters. Every replica reads what that has recorded. */
export async function schedulePullRequests(options: {
  hosts: GitHosts;
  store: PullRequestStore;
  index: PortalIndex;
  listing: Listing;
  scheduler: SchedulerService;
  logger: LoggerService;
  pollSeconds: number;
}): Promise<void> {
  const { hosts, listing, scheduler, pollSeconds } = options;
  if (!hosts.size) return;
  await listing.refresh();
  const follower = new PullRequestFollower(options);
  const timeout = { minutes: 5 };
  await scheduler.scheduleTask({
    id: 'poll-pull-requests',
    frequency: { seconds: pollSeconds },
    timeout,
    // The task does not wait for a slow host or cluster, which would delay the others' next turn.
    async fn() {
      await Promise.race([
        follower.poll(),
        sleep(pollSeconds * 1000, undefined, { ref: false }),
      ]);
    },
  });
  await scheduler.scheduleTask({
    id: 'read-pull-requests',
    scope: 'local',
    frequency: { seconds: REFRESH_SECONDS },
    timeout,
    fn: () => listing.refresh(),
  });
}
