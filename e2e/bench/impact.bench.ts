import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from '@playwright/test';
import { startSandbox, Supervisor } from 'sandbox';
import { at, Fleet, LOCAL, note } from '../fleet/fixtures';
import { Cluster, Scratch, unique } from '../harness';
import { median, record, timed } from './measure';
import { RUN_DIR } from './rig/cache';
import { Config, reconnected, recorder } from './rig/renderRequests';
import { count, scaled } from './scale';

const RESOURCES = scaled(1000, 20);
const BARE_RUNS = scaled(1000, 100);
const ROUNDS = scaled(15, 3);
const SAMPLE = 4;
const BATCH = 50;
const CORES = availableParallelism();

const partsWith = (text: string) =>
  note('login') + note('network') + note('backup') + note('settings', text);

/** In MB, after a full garbage collection. */
function heap(): number {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  return process.memoryUsage().heapUsed / 1e6;
}

/** The time for each run, where nothing but xargs keeps every core busy with the renderer. */
async function bareRun(dir: string, config: Config, requests: string[]) {
  const { relay, inputs } = await reconnected(config, requests);
  inputs.forEach((input, i) => writeFileSync(join(dir, `request-${i}`), input));
  const script = 'exec "$0" internal render <"request-$1" >/dev/null';
  const args = ['-n1', `-P${CORES}`, 'sh', '-c', script, config.renderer];
  const time = await timed(() => {
    const run = promisify(execFile)('xargs', args, { cwd: dir });
    const order = Array.from(
      { length: BARE_RUNS },
      (_, i) => i % inputs.length,
    );
    run.child.stdin.end(order.join('\n'));
    return run;
  });
  await relay.close();
  return time / BARE_RUNS;
}

async function growTo(fleet: Fleet, size: number) {
  while (fleet.resources.length < size) {
    const { length } = fleet.resources;
    const names = Array.from(
      { length: Math.min(BATCH, size - length) },
      (_, i) => [`w${length + i}`, { size: 1 }],
    );
    await fleet.add(Object.fromEntries(names));
  }
}

test('an impact beside its bare renderer runs', async () => {
  const dir = join(RUN_DIR, unique('impact'));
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
        // Impacts get half of these, so one for each core.
        config: [
          { crossplanePortal: { limits: { concurrentPreviews: 2 * CORES } } },
        ],
      });

    const recording = await start({ ...config, renderer });
    const cluster = new Cluster(kubeconfig, join(dir, 'bin'));
    const fleet = await Fleet.start(
      { cluster, scratch: new Scratch(cluster), portal: recording.portal },
      partsWith('one'),
    );
    const body = { composition: fleet.composition(partsWith('two')) };
    await growTo(fleet, SAMPLE);
    await fleet.impact(body);
    const requests = take();
    const runsEach = requests.length / SAMPLE;
    await recording.stop();

    const { portal, stop } = await start(config);
    fleet.admin = portal.as('platform-admin');
    await expect(() => fleet.untilAll(() => true)).toPass();
    await growTo(fleet, RESOURCES);
    // It would reconcile each XR once a minute, on the cores that are being measured.
    await supervisor.programs.get('local-crossplane')?.stop();

    const bare = [await bareRun(dir, config, requests)];
    let impact = await fleet.admin.startImpact({ params: LOCAL, body });
    const heaps = [];
    while (impact.state === 'running') {
      await sleep(2000);
      impact = await fleet.admin.getImpact({ params: at(impact).params });
      if (impact.previewed >= RESOURCES * [0.1, 0.8][heaps.length])
        heaps.push(heap());
    }
    bare.push(await bareRun(dir, config, requests));
    expect(impact.groups).toMatchObject([
      { count: RESOURCES, state: 'complete' },
    ]);
    const each =
      (Date.parse(impact.endedAt) - Date.parse(impact.createdAt)) / RESOURCES;
    const baseline = { name: `bare, ${CORES} at once`, value: median(bare) };
    record({
      name: `A renderer run in an impact over ${count(RESOURCES)}, on ${engine}`,
      subject: { name: 'with all around it', value: each / runsEach },
      baseline,
      unit: 'ms',
      // That is 80% of the throughput.
      target: { ratio: 1.25 },
    });
    record({
      name: 'A resource in it',
      subject: { name: `${runsEach} runs`, value: each },
      baseline,
      unit: 'ms',
    });
    record({
      name: 'The heap during it',
      subject: { name: 'at 80%', value: heaps[1] ?? heap() },
      baseline: { name: 'at 10%', value: heaps[0] },
      unit: 'MB',
      target: { ratio: 1.1 },
    });

    const developer = portal.as('team-a-dev');
    const ownPreview = async () => {
      const times = [];
      for (let round = 0; round < ROUNDS; round++)
        times.push(
          await timed(async () => {
            const { preview } = await developer.createResource({
              query: { dryRun: true },
              body: {
                ...fleet.params,
                namespace: 'team-a',
                name: 'new',
                spec: {},
              },
            });
            expect(preview.state).toBe('complete');
          }),
        );
      return median(times);
    };
    const idle = await ownPreview();
    const busy = await fleet.admin.startImpact({ params: LOCAL, body });
    await expect
      .poll(
        async () =>
          (await fleet.admin.getImpact({ params: at(busy).params })).previewed,
      )
      .toBeGreaterThan(0);
    const during = await ownPreview();
    expect((await fleet.admin.cancelImpact(at(busy))).state).toBe('cancelled');
    record({
      name: "A developer's own preview",
      subject: { name: 'during an impact', value: during },
      baseline: { name: 'idle', value: idle },
      unit: 'ms',
      target: { ratio: 3 },
    });
    await stop();
  } finally {
    await supervisor.stop();
  }
});
