import { test as base } from '@playwright/test';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  ensureTools,
  Fields,
  Kube,
  PORTAL_ACCOUNT,
  startControlPlane,
  Supervisor,
  waitFor,
} from 'sandbox';
import { GitHubStandIn } from '../../gitops/GitHubStandIn';
import { Portal, RunningPlugin, unique } from '../../harness';
import { RUN_DIR } from '../rig/cache';
import { offeringOf, xrTypes } from '../rig/objects';
import { seed } from '../rig/seed';
import { SCHEMA } from './shapes';

const SIZE = { xrds: 1, xrs: 0, children: 0 };
export const [TYPE] = xrTypes(SIZE);
export const OFFERING = offeringOf(TYPE);
export const NAMESPACES = { direct: 'team-a', git: 'team-b' };

export interface Rig {
  kube: Kube;
  host: GitHubStandIn;
  portal: Portal;
  /** Another instance, with this under `crossplanePortal`, and optionally that database. */
  start(config: Fields, database?: Fields): Promise<RunningPlugin>;
  supervisor: Supervisor;
}

/** An API server with no controller, a Git host in memory, and the plugin in this process. */
async function startRig(supervisor: Supervisor, host: GitHubStandIn) {
  const dir = join(RUN_DIR, unique('growth'));
  mkdirSync(dir, { recursive: true });
  const plane = await startControlPlane({
    name: unique('cluster'),
    dir,
    supervisor,
    tools: await ensureTools(supervisor, console.log),
  });
  await seed(plane.kube, SIZE, SCHEMA);
  const kubeconfig = await plane.kubeconfigFor(
    PORTAL_ACCOUNT.namespace,
    PORTAL_ACCOUNT.name,
  );
  const overrides = [
    {
      namespaces: [NAMESPACES.git],
      mode: 'pull-request',
      repository: host.repository,
    },
  ];
  // Loaded on demand, because Backstage takes seconds to load.
  const { startPlugin } = await import('../../harness/plugin/startPlugin');
  async function start(config: Fields = {}, database?: Fields) {
    const plugin = await startPlugin(RUN_DIR, {
      clusters: [
        { name: 'local', kubeconfig, delivery: { mode: 'direct', overrides } },
      ],
      config: [
        {
          integrations: host.integration,
          backend: { database: { plugin: { 'crossplane-portal': database } } },
          crossplanePortal: { gitPollSeconds: 3600, ...config },
        },
      ],
    });
    await waitFor('the offering', async () => {
      const { items } = await plugin.portal
        .as('platform-admin')
        .listOfferings();
      const offering = items.find(({ name }) => name === OFFERING);
      return offering?.canCreate && !offering.problem;
    });
    return plugin;
  }
  const { portal, stop } = await start();
  await plane.controllerManager.stop();
  return { kube: plane.kube, portal, start, stop };
}

export const test = base.extend<object, { rig: Rig }>({
  rig: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const supervisor = new Supervisor(join(RUN_DIR, 'logs'));
      const host = await new GitHubStandIn().start();
      try {
        const { stop, ...rig } = await startRig(supervisor, host);
        await use({ ...rig, host, supervisor });
        await stop();
      } finally {
        host.stop();
        await supervisor.stop();
      }
    },
    { scope: 'worker', timeout: 600_000 },
  ],
});
