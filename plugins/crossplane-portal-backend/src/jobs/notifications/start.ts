import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { PageLinks } from '@crossplane-portal/plugin-crossplane-portal-common';
import { platformTeamOf, type PortalConfig } from '../../config/readConfig';
import type { PortalIndex } from '../../index/PortalIndex';
import type { ActivityStore } from '../../store/activity/ActivityStore';
import type { HealthHistory } from '../../store/HealthHistory';
import type { SentNotices } from '../../store/SentNotices';
import type { ToldCauses } from '../../store/ToldCauses';
import { everySecond } from '../everySecond';
import { ExpiryNotifier } from './ExpiryNotifier';
import { HealthNotifier } from './HealthNotifier';
import { Notices } from './Notices';
import { PlatformNotifier } from './PlatformNotifier';

/** Starts telling of changes of health and of expiry. Returns the function that stops both. */
export async function startNotifications(options: {
  config: Pick<
    PortalConfig,
    'clusters' | 'admins' | 'defaultOwner' | 'notifications' | 'retirement'
  >;
  index: PortalIndex;
  history: HealthHistory;
  activity: ActivityStore;
  sent: SentNotices;
  causes: ToldCauses;
  notifications: NotificationService;
  links: PageLinks;
  logger: LoggerService;
}): Promise<() => Promise<void>> {
  const { config, index, history, sent, causes, notifications, links, logger } =
    options;
  const { enabled, platformTeam: _, ...timing } = config.notifications;
  await history.watch(
    config.clusters.map(({ name }) => name),
    Date.now(),
  );
  const notices = new Notices({ notifications, sent, links, enabled });
  const team = platformTeamOf(config);
  const health = new HealthNotifier({
    index,
    history,
    activity: options.activity,
    notices,
    platform: new PlatformNotifier({ index, causes, notices, team, logger }),
    links,
    timing,
    logger,
  });
  const stopHealth = everySecond(
    now => health.tick(now),
    error =>
      logger.error('Cannot record the health of resources', toError(error)),
  );
  const { noticeDays } = config.retirement;
  const expiry = new ExpiryNotifier({ index, notices, noticeDays, logger });
  return () => {
    expiry.stop();
    return stopHealth();
  };
}
