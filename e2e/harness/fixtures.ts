import { test as base, Page } from '@playwright/test';
import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import {
  Backend,
  BackendOptions,
  repoPath,
  startBackend,
  State,
  Supervisor,
  waitFor,
} from 'sandbox';
import { Cluster, unique } from './Cluster';
import type { PluginOptions, RunningPlugin } from './plugin/startPlugin';
import { Caller, Portal } from './Portal';
import { Scratch } from './Scratch';

export interface ExtraBackend extends Backend {
  portal: Portal;
}

type ExtraBackendOptions = Partial<
  Pick<BackendOptions, 'clusters' | 'config' | 'entry' | 'env' | 'port'>
>;

export interface LevelOption {
  /** What `portal` talks to. The config sets it by the name of the test's file. */
  level: 'plugin' | 'portal';
}

interface WorkerFixtures extends LevelOption {
  /** At the plugin level, count on its `ClustersState` only. */
  state: State;
  portal: Portal;
  /** The instance behind `portal` at the plugin level. Each worker has its own. */
  plugin: RunningPlugin;
  /** Starts another instance of the plugin, on the shared cluster unless given others. */
  extraPlugin(options?: Partial<PluginOptions>): Promise<RunningPlugin>;
  cluster: Cluster;
  /** Like `scratch`, for `beforeAll`: it cleans up when the worker ends. */
  sharedScratch: Scratch;
  /** For programs of a test's own. It stops them when the worker ends. */
  supervisor: Supervisor;
  /** Starts another backend, with its own database, on the shared cluster unless given others. */
  extraBackend(options?: ExtraBackendOptions): Promise<ExtraBackend>;
}

interface TestFixtures {
  scratch: Scratch;
  /** Opens a path of the portal in `page`, signed in as this user. */
  openAs(user: Caller, path?: string): Promise<Page>;
}

async function withScratch(
  cluster: Cluster,
  use: (scratch: Scratch) => Promise<void>,
) {
  const scratch = new Scratch(cluster);
  await use(scratch);
  await scratch.clean();
}

function sharedClusters({ clusters: [{ name, portalKubeconfig }] }: State) {
  return [{ name, title: 'Local', kubeconfig: portalKubeconfig }];
}

/** Another test's notification can pop up over a button, and it stays for as long as the mouse is on it. */
function letClicksThroughToasts() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    '.notistack-SnackbarContainer * { pointer-events: none !important }',
  );
  document.adoptedStyleSheets.push(sheet);
}

const worker = { scope: 'worker', timeout: 180_000 } as const;

export const test = base.extend<TestFixtures, WorkerFixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  state: [({}, use) => use(JSON.parse(process.env.E2E_STATE ?? '')), worker],
  level: ['portal', { scope: 'worker', option: true }],
  portal: [
    ({ state, level, plugin }, use) =>
      use(
        level === 'plugin'
          ? plugin.portal
          : new Portal(state.backendUrl, state.serviceToken),
      ),
    worker,
  ],
  cluster: [
    ({ state }, use) =>
      use(new Cluster(state.clusters[0].kubeconfig, state.binDir)),
    worker,
  ],
  sharedScratch: [({ cluster }, use) => withScratch(cluster, use), worker],
  scratch: ({ cluster }, use) => withScratch(cluster, use),

  supervisor: [
    async ({ state }, use) => {
      const supervisor = new Supervisor(join(state.binDir, '../logs'));
      await use(supervisor);
      await supervisor.stop();
    },
    worker,
  ],

  plugin: [
    async ({ level, extraPlugin }, use) => {
      // `portal` names this fixture at both levels, since what a fixture needs is fixed.
      if (level !== 'plugin') return use(undefined as never);
      const plugin = await extraPlugin();
      await waitFor('the plugin to connect', async () => {
        const { items } = await plugin.portal.as('service').listClusters();
        return items[0].state === 'connected';
      });
      return use(plugin);
    },
    worker,
  ],

  extraPlugin: [
    async ({ state }, use) => {
      const started: RunningPlugin[] = [];
      await use(async options => {
        // Loaded on demand, because Backstage takes seconds to load.
        enableCompileCache(repoPath('.cache/node'));
        const { startPlugin } = await import('./plugin/startPlugin');
        const plugin = await startPlugin(join(state.binDir, '..'), {
          clusters: sharedClusters(state),
          ...options,
        });
        started.push(plugin);
        return plugin;
      });
      await Promise.all(started.map(plugin => plugin.stop()));
    },
    worker,
  ],

  extraBackend: [
    ({ state, supervisor }, use) =>
      use(async options => {
        const { serviceToken } = state;
        const backend = await startBackend({
          name: unique('backend'),
          dir: join(state.binDir, '..'),
          supervisor,
          serviceToken,
          clusters: sharedClusters(state),
          ...options,
        });
        await backend.ready();
        return { ...backend, portal: new Portal(backend.url, serviceToken) };
      }),
    worker,
  ],

  launchOptions: [
    ({ launchOptions }, use) =>
      use({
        executablePath: process.env.CHROMIUM_PATH,
        args: ['--disable-gpu', '--disable-quic'],
        ...launchOptions,
      }),
    { scope: 'worker' },
  ],
  baseURL: ({ state }, use) => use(state.appUrl),

  openAs: ({ page, state }, use) =>
    use(async (user, path = '/') => {
      // Storage belongs to an origin, so first stand on a page of it that loads no app.
      const target = new URL(path, state.appUrl);
      await page.goto(`${target.origin}/.backstage/health/v1/liveness`);
      await page.evaluate(
        name => localStorage.setItem('demo-user', name),
        user,
      );
      await page.addInitScript(letClicksThroughToasts);
      await page.goto(target.href);
      return page;
    }),
});
