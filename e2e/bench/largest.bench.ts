import { expect } from '../harness';
import { p95, record, timed } from './measure';
import { coldStart } from './rig/coldStart';
import { Estate } from './rig/Estate';
import { bareTest as test } from './rig/fixtures';
import { Host } from './rig/Host';
import { namespacesOf } from './rig/objects';
import { rawList } from './rig/rawList';
import { count, scaled } from './scale';

const SIZE = {
  xrds: scaled(50, 5),
  xrs: scaled(100_000, 200),
  children: 1,
  inEtcd: true,
};
const WARM_UP = 10;

test('the largest cluster', async ({ ownSupervisor }) => {
  const estate = await Estate.start(ownSupervisor, SIZE);
  const { kube, types, hostOptions } = estate;
  const objects = SIZE.xrs * (1 + SIZE.children);
  const xrs = `${count(SIZE.xrs)} XRs`;

  const bare = await Host.start({ ...hostOptions, instead: [] });
  const bareHeap = await bare.heap();
  await bare.stop();

  const { host, raw, indexing } = await coldStart(estate);
  record({
    name: `Cold start to a complete index of ${xrs}`,
    subject: {
      name: 'from its first request',
      value: indexing / 1000,
    },
    baseline: { name: `raw list of ${count(objects)}`, value: raw / 1000 },
    unit: 's',
  });

  await host.backend.ready();
  const team = host.portal.as('team-a-dev');
  const all = await team.listResources({ query: { limit: 500 } });
  expect(all.totalItems).toBe(SIZE.xrs);
  expect(all.items.filter(({ health }) => health !== 'ready')).toEqual([]);
  const [page, rawPage] = [[], []] as number[][];
  for (const namespace of namespacesOf(SIZE).slice(0, WARM_UP + 50)) {
    const query = { namespace, limit: 50 };
    page.push(
      await timed(async () =>
        expect((await team.listResources({ query })).items).toHaveLength(50),
      ),
    );
    rawPage.push(await timed(() => rawList(kube, types, namespace)));
  }
  const settled = (times: number[]) => p95(times.slice(-50));
  record({
    name: `A page of 50 of a namespace's resources among ${xrs}, p95`,
    subject: { name: 'portal', value: settled(page) },
    baseline: { name: 'raw list of its objects', value: settled(rawPage) },
    unit: 'ms',
  });
  record({
    name: `Heap added by the plugin for ${xrs}`,
    subject: {
      name: 'with no entities',
      value: (await host.heap()) - bareHeap,
    },
    baseline: { name: 'the host without it', value: bareHeap },
    unit: 'MB',
  });
});
