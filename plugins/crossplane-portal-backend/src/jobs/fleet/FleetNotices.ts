import type { NotificationService } from '@backstage/plugin-notifications-node';
import {
  PLUGIN_ID,
  type PageLinks,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { platformTeamOf, type PortalConfig } from '../../config/readConfig';
import type { Notice } from '../notifications/Notices';

interface FleetNotice extends Pick<Notice, 'id' | 'title' | 'description'> {
  link(links: PageLinks): string;
  /** Who is told besides the platform team. */
  also?: string[];
}

/** Sends the platform team notifications that are about many resources. */
export class FleetNotices {
  constructor(
    private readonly options: {
      config: Pick<PortalConfig, 'admins' | 'defaultOwner' | 'notifications'>;
      notifications: NotificationService;
      links: PageLinks;
    },
  ) {}

  async send({ id, link, also = [], ...words }: FleetNotice): Promise<void> {
    const { config, notifications, links } = this.options;
    const entityRef = [...new Set([...platformTeamOf(config), ...also])];
    if (!config.notifications.enabled || !entityRef.length) return;
    await notifications.send({
      recipients: { type: 'entity', entityRef },
      payload: {
        ...words,
        link: link(links),
        severity: 'high',
        topic: 'fleet',
        scope: `${PLUGIN_ID}:${id}`,
      },
    });
  }
}
