import type { NotificationService } from '@backstage/plugin-notifications-node';
import {
  NO_NAMESPACE,
  PLUGIN_ID,
  type PageLinks,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Resource } from '../../model/resource';
import type { SentNotices } from '../../store/SentNotices';

/** It may hold only what any signed-in user can see: never a spec's value or an object's message. */
export interface Notice {
  /** Names the occasion. Backstage shows a repeat of it in the place of the first. */
  id: string;
  /** What users switch on and off in their notification settings. */
  topic: string;
  title: string;
  description: string;
  severity: 'low' | 'normal' | 'high';
  /** Defaults to the resource's page. */
  link?: string;
}

/** A notice that cannot be sent is tried this often, this far apart. */
export const ATTEMPTS = 10;
export const RETRY_MS = 30_000;

export function whereaboutsOf({ cluster, namespace }: ResourceAddress): string {
  return `${namespace === NO_NAMESPACE ? '' : `in ${namespace} `}on the cluster ${cluster}`;
}

export function recipientsOf({ owners, summary }: Resource): string[] {
  return owners.length ? owners : [summary.owner];
}

/** Sends Backstage notifications about a resource, by default to its owners. */
export class Notices {
  constructor(
    private readonly options: {
      notifications: NotificationService;
      sent: SentNotices;
      links: PageLinks;
      enabled: boolean;
    },
  ) {}

  async send(
    resource: Resource,
    { id, link, ...payload }: Notice,
    recipients = recipientsOf(resource),
  ): Promise<void> {
    const { notifications, links, enabled } = this.options;
    if (!enabled) return;
    await notifications.send({
      recipients: { type: 'entity', entityRef: recipients },
      payload: {
        ...payload,
        link: link ?? links.resource(resource.summary),
        scope: `${PLUGIN_ID}:${resource.summary.uid}:${id}`,
      },
    });
  }

  /** Sends a notice unless some replica already has for this resource and id. One that fails can be tried again. */
  async sendOnce(resource: Resource, notice: Notice): Promise<boolean> {
    const { cluster, uid } = resource.summary;
    const row = { cluster, uid, notice: notice.id };
    if (!(await this.options.sent.claim(row))) return false;
    try {
      await this.send(resource, notice);
      return true;
    } catch (error) {
      await this.options.sent.release(row);
      throw error;
    }
  }
}
