import {
  coreServices,
  createServiceFactory,
  createServiceRef,
} from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';

/**
 * Backstage's notification service, under its own id, so an app's replacement for it applies here.
 * Its package cannot be a peer, since an app without notifications lacks it, and as a dependency
 * it would bring the newest `backend-plugin-api` into an older app.
 */
export const notificationService = createServiceRef<NotificationService>({
  id: 'notifications.service',
  defaultFactory: async service =>
    createServiceFactory({
      service,
      deps: { auth: coreServices.auth, discovery: coreServices.discovery },
      factory: ({ auth, discovery }) => ({
        async send(notification) {
          const { token } = await auth.getPluginRequestToken({
            onBehalfOf: await auth.getOwnServiceCredentials(),
            targetPluginId: 'notifications',
          });
          const response = await fetch(
            await discovery.getBaseUrl('notifications'),
            {
              method: 'POST',
              headers: {
                Accept: 'application/json',
                Authorization: `Bearer ${token}`,
                'Content-Type': 'application/json',
              },
              body: JSON.stringify(notification),
            },
          );
          if (!response.ok)
            throw new Error(
              `Failed to send notifications: the notifications plugin answered ${response.status}`,
            );
        },
      }),
    }),
});
