import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { PortalClient } from '@crossplane-portal/plugin-crossplane-portal-common';
import { expect, test } from '@playwright/test';
import { Fields, startSandbox, Supervisor } from 'sandbox';
import { Cluster, Scratch, unique } from '../harness';
import { addressOf } from '../preview/fixtures';
import { median, record, timed } from './measure';
import { RUN_DIR } from './rig/cache';
import { Config, reconnected, recorder } from './rig/renderRequests';
import { scaled } from './scale';

const ROUNDS = scaled(9, 3);
const APPLICATIONS = 'applications.platform.example.org';

type DryRun = (
  client: PortalClient,
  query: { dryRun: true; preview?: boolean },
) => Promise<{ preview?: { state: string } }>;

/** Runs the renderer on each request, with nothing around it but a way to its function. */
async function replay(config: Config, requests: string[]): Promise<number> {
  const { relay, inputs } = await reconnected(config, requests);
  const time = await timed(async () => {
    for (const input of inputs) {
      const run = promisify(execFile)(config.renderer, ['internal', 'render'], {
        encoding: 'buffer',
      });
      run.child.stdin.end(input);
      await run;
    }
  });
  await relay.close();
  return time;
}

async function dryRunsOn(
  cluster: Cluster,
  client: PortalClient,
): Promise<Record<string, DryRun>> {
  const application = await new Scratch(cluster).example('application');
  await cluster.untilReady(application);
  const params = addressOf(APPLICATIONS, application.metadata.name);
  const { uid, spec: base } = await client.getResource({ params });
  const create =
    (offering: string, spec: Fields): DryRun =>
    (as, query) =>
      as.createResource({
        query,
        body: { ...addressOf(offering, 'new'), spec },
      });
  return {
    'a new Bucket': create('buckets.storage.example.org', {}),
    'a new Application': create(APPLICATIONS, { team: 'a' }),
    "an Application's edit": (as, query) =>
      as.updateResource({
        params,
        query,
        body: { uid, base, spec: { ...base, environment: 'production' } },
      }),
  };
}

test('a preview beside its bare renderer runs', async () => {
  const dir = join(RUN_DIR, unique('preview'));
  const supervisor = new Supervisor(join(RUN_DIR, 'logs'));
  try {
    const { engine, clusters } = await startSandbox({ dir, supervisor });
    const [{ kubeconfig, portalKubeconfig, preview: config }] = clusters;
    const { renderer, take } = recorder(dir, config);
    // Loaded on demand, because Backstage takes seconds to load.
    const { startPlugin } = await import('../harness/plugin/startPlugin');
    const start = (preview: Config) =>
      startPlugin(RUN_DIR, {
        clusters: [{ name: 'local', kubeconfig: portalKubeconfig, preview }],
      });
    const plugins = [await start(config), await start({ ...config, renderer })];
    const [client, recording] = plugins.map(({ portal }) =>
      portal.as('team-a-dev'),
    );
    const dryRuns = await dryRunsOn(
      new Cluster(kubeconfig, join(dir, 'bin')),
      client,
    );

    for (const [name, dryRun] of Object.entries(dryRuns)) {
      const previewed = async (as: PortalClient) =>
        expect((await dryRun(as, { dryRun: true })).preview.state).toBe(
          'complete',
        );
      await previewed(recording);
      const requests = take();
      const times = { preview: [], bare: [], alone: [] };
      for (let round = 0; round < ROUNDS; round++) {
        times.preview.push(await timed(() => previewed(client)));
        times.bare.push(await replay(config, requests));
        times.alone.push(
          await timed(() => dryRun(client, { dryRun: true, preview: false })),
        );
      }
      const withPreview = {
        name: 'with its preview',
        value: median(times.preview),
      };
      record({
        name: `The dry run of ${name}, on ${engine}`,
        subject: withPreview,
        baseline: {
          name: `${requests.length} bare renderer runs`,
          value: median(times.bare),
        },
        unit: 'ms',
        target: { ratio: 1.5 },
      });
      record({
        name: 'The same as the review first asks for it',
        subject: { name: 'without', value: median(times.alone) },
        baseline: withPreview,
        unit: 'ms',
      });
    }
    await Promise.all(plugins.map(plugin => plugin.stop()));
  } finally {
    await supervisor.stop();
  }
});
