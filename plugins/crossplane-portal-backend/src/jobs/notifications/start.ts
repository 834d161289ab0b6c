import type { LoggerService } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { PageLinks } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalConfig } from '../../config/readConfig';
import type { PortalIndex } from '../../index/PortalIndex';
import type { HealthHistory } from '../../store/HealthHistory';
import type { SentNotices } from '../../store/SentNotices';
import { ExpiryNotifier } from './ExpiryNotifier';
import { HealthNotifier } from './HealthNotifier';
import { Notices } from './Notices';

/** Starts telling owners of changes of health and of expiry. Returns the function that stops both. */
export async function startNotifications(options: {
  config: Pick<PortalConfig, 'clusters' | 'notifications' | 'retirement'>;
  index: PortalIndex;
  history: HealthHistory;
  sent: SentNotices;
  notifications: NotificationService;
  links: PageLinks;
  logger: LoggerService;
}): Promise<() => Promise<void>> {
  const { config, index, history, sent, notifications, links, logger } =
    options;
  const { enabled, ...timing } = config.notifications;
  await history.watch(
    config.clusters.map(({ name }) => name),
    Date.now(),
  );
  const notices = new Notices({ notifications, sent, links, enabled });
  const health = new HealthNotifier({
    index,
    history,
    notices,
    links,
    timing,
    logger,
  });
  health.start();
  const { noticeDays } = config.retirement;
  const expiry = new ExpiryNotifier({ index, notices, noticeDays, logger });
  return () => {
    expiry.stop();
    return health.stop();
  };
}
