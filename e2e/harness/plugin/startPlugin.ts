import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { schedulerServiceFactory } from '@backstage/backend-defaults/scheduler';
import {
  BackendFeature,
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { ConfigReader } from '@backstage/config';
import { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import permissionPlugin from '@backstage/plugin-permission-backend';
import crossplanePortalPlugin from '@crossplane-portal/plugin-crossplane-portal-backend';
import { Fields, repoPath } from 'sandbox';
import { parse } from 'yaml';
// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- the host has no entry point to import from
import { permissionModuleAllowAll } from '../../../packages/backend/src/allowAllPolicy';
import { auditEvents } from '../auditLog';
import { unique } from '../Cluster';
import { capture } from '../leaks';
import { Portal } from '../Portal';
import { identityServices, SERVICE_TOKEN, tokenOf } from './identity';
import { orgCatalog } from './org';
import { logTo, notifyTo } from './recorders';
import { startOnLoopback } from './startOnLoopback';

export interface PluginOptions {
  clusters: Fields[];
  /** Laid over app-config.yaml in order. */
  config?: Fields[];
  /** Modules of the plugin, other plugins, or factories of services that are not replaced here. */
  features?: BackendFeature[];
  /** The module that sets the permission policy, in place of allow-all. */
  policy?: BackendFeature;
}

export interface RunningPlugin {
  portal: Portal;
  logFile: string;
  /** The finished audit events that mention some text. */
  auditEvents(mention: string): ReturnType<typeof auditEvents>;
  /** What the plugin has sent, oldest first. */
  notifications: NotificationSendOptions[];
  stop(): Promise<void>;
}

function configOf(layers: Fields[]) {
  const demo = parse(readFileSync(repoPath('app-config.yaml'), 'utf8'));
  return createServiceFactory({
    service: coreServices.rootConfig,
    deps: {},
    factory: () =>
      ConfigReader.fromConfigs(
        [demo, ...layers].map(data => ({ context: 'test', data })),
      ),
  });
}

/**
 * Runs the backend plugin in this process. Sign-in, the catalog and notifications are mocks.
 * Its log and its database go where the search for leaks looks for those of a whole backend.
 */
export async function startPlugin(
  stateDir: string,
  options: PluginOptions,
): Promise<RunningPlugin> {
  const { clusters, config = [], features = [] } = options;
  const name = unique('backend-plugin');
  const logFile = join(stateDir, 'logs', `${name}.log`);
  const directory = join(stateDir, name, 'database');
  const wiring = {
    backend: { database: { connection: { directory } } },
    crossplanePortal: { clusters },
  };
  const notifications: NotificationSendOptions[] = [];

  const { url, stop } = await startOnLoopback([
    configOf([wiring, ...config]),
    // The mock scheduler runs a task only once.
    schedulerServiceFactory,
    orgCatalog,
    ...identityServices,
    logTo(logFile),
    notifyTo(sent => {
      notifications.push(sent);
      capture(stateDir, 'notifications.log', `${JSON.stringify(sent)}\n`);
    }),
    permissionPlugin,
    options.policy ?? permissionModuleAllowAll,
    crossplanePortalPlugin,
    ...features,
  ]);
  return {
    portal: new Portal(url, SERVICE_TOKEN, tokenOf),
    logFile,
    auditEvents: mention => auditEvents(logFile, mention),
    notifications,
    stop,
  };
}
