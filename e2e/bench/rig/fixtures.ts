import { join } from 'node:path';
import { startSandbox, State, Supervisor } from 'sandbox';
import { test as harness } from '../../harness';
import { scaled } from '../scale';
import { buildBundle } from './build';
import { RUN_DIR } from './cache';
import { Estate } from './Estate';
import { Host, NO_ENTITIES } from './Host';

const worker = { scope: 'worker', timeout: 1_800_000 } as const;

export const newSupervisor = () => new Supervisor(join(RUN_DIR, 'logs'));

function stateOf(
  { backend, serviceToken }: Host,
  rest: Pick<State, 'engine' | 'clusters' | 'postgres'>,
): State {
  const { url } = backend;
  const binDir = join(RUN_DIR, 'bin');
  return { appUrl: url, backendUrl: url, binDir, serviceToken, ...rest };
}

// eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
async function supervised({}, use: (supervisor: Supervisor) => Promise<void>) {
  const supervisor = newSupervisor();
  try {
    await use(supervisor);
  } finally {
    await supervisor.stop();
  }
}

/** Has nothing running. What `supervisor` starts is shared by tests, and what `ownSupervisor` starts ends with one. */
export const bareTest = harness.extend<
  { ownSupervisor: Supervisor },
  { bundle: void }
>({
  bundle: [
    // eslint-disable-next-line no-empty-pattern -- as above
    async ({}, use) => {
      await supervised(
        {},
        async supervisor => void (await buildBundle(supervisor)),
      );
      await use();
    },
    { ...worker, auto: true },
  ],
  supervisor: [supervised, worker],
  ownSupervisor: supervised,
  baseURL: undefined,
});

/** The tests' sandbox with its examples, under the production build. */
export const sandboxTest = bareTest.extend({
  state: [
    async ({ supervisor }, use) => {
      const { engine, clusters, postgres } = await startSandbox({
        dir: join(RUN_DIR, `sandbox-${process.pid}`),
        supervisor,
      });
      const [{ portalKubeconfig }] = clusters;
      const host = await Host.start({ supervisor, postgres, portalKubeconfig });
      await use(stateOf(host, { engine, clusters, postgres }));
    },
    worker,
  ],
});

export const LIMIT = {
  xrds: scaled(50, 5),
  xrs: scaled(10_000, 200),
  children: 5,
};

/** The large cluster, which its parts share. `host` is a portal on it that writes no entities. */
export const limitTest = bareTest.extend<{ host: Host }, { estate: Estate }>({
  estate: [
    async ({ supervisor }, use) => use(await Estate.start(supervisor, LIMIT)),
    worker,
  ],
  async host({ estate }, use) {
    const cluster = {
      name: 'local',
      kubeconfig: estate.hostOptions.portalKubeconfig,
      // Renewals of quiet watches follow the clock, and would be counted against whoever is viewing just then.
      watchSilenceSeconds: 3600,
    };
    const host = await estate.startPortal(NO_ENTITIES, {
      crossplanePortal: {
        clusters: [cluster],
        // One user stands for all viewers.
        limits: { streamsPerUser: 2000 },
      },
    });
    await use(host);
    await host.stop();
  },
});
