import { appendFileSync } from 'node:fs';
import { Writable } from 'node:stream';
import { WinstonLogger } from '@backstage/backend-defaults/rootLogger';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import {
  NotificationSendOptions,
  notificationService,
} from '@backstage/plugin-notifications-node';
import { transports } from 'winston';

/** Backstage's own logger and format, so that a log reads the same at both levels. */
export function logTo(file: string) {
  const stream = new Writable({
    write(line, _encoding, done) {
      appendFileSync(file, line);
      done();
    },
  });
  return createServiceFactory({
    service: coreServices.rootLogger,
    deps: {},
    factory: () =>
      WinstonLogger.create({
        meta: { service: 'backstage' },
        format: WinstonLogger.colorFormat(),
        transports: [new transports.Stream({ stream })],
      }),
  });
}

export function notifyTo(receive: (sent: NotificationSendOptions) => void) {
  return createServiceFactory({
    service: notificationService,
    deps: {},
    factory: () => ({
      send: async (sent: NotificationSendOptions) => receive(sent),
    }),
  });
}
