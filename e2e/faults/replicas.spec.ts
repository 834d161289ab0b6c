import { freePort, refTo } from 'sandbox';
import { expect, Portal, StreamMirror, test } from '../harness';
import { Relay } from '../harness/Relay';
import { rows } from '../ui/pages';
import { expectInStep } from './inStep';
import { replicaOptions } from './replicaOptions';

test('a browser catches up by itself when its replica is killed', async ({
  state,
  cluster,
  scratch,
  extraBackend,
  openAs,
}) => {
  test.slow();
  const { name: offering, type } = await scratch.offer();
  const widget = (name: string) => refTo(type, name, 'team-a');
  const create = async (name: string) =>
    cluster.untilReady(await scratch.create({ ...widget(name), spec: {} }));

  const ports = [await freePort(), await freePort()];
  const balancer = await Relay.start(ports[0]);
  const baseUrl = `http://127.0.0.1:${balancer.port}`;
  const [{ name, portalKubeconfig: kubeconfig }] = state.clusters;
  const replica = replicaOptions(state, {
    app: { baseUrl },
    backend: { baseUrl },
    crossplanePortal: {
      clusters: [{ name, kubeconfig }],
      catalog: { offerings: [offering] },
    },
  });
  const start = (port: number) => extraBackend({ ...replica, port });
  // Having started alone, the first is also the one that writes to the catalog.
  const first = await start(ports[0]);
  const second = await start(ports[1]);
  const portal = new Portal(baseUrl, state.serviceToken);
  const stream = new StreamMirror(portal.as('team-a-dev'));

  try {
    await Promise.all(['kept', 'deleted'].map(create));
    await expectInStep({ cluster, portal, stream }, offering, type);
    const page = await openAs(
      'team-a-dev',
      `${baseUrl}/infrastructure/resources?offering=${offering}`,
    );
    await expect(rows(page)).toHaveText([/deleted/, /kept/]);
    let loads = 0;
    page.on('load', () => loads++);

    await first.program.kill();
    const notice = page.getByText('Live updates are interrupted');
    await expect(notice).toBeVisible();
    await cluster.delete(widget('deleted'));
    await Promise.all([create('added'), cluster.untilGone(widget('deleted'))]);
    balancer.pointAt(ports[1]);

    await expect(rows(page)).toHaveText([/added.*Ready/, /kept.*Ready/]);
    await expect(notice).toHaveCount(0);
    expect(loads).toBe(0);
    await expectInStep({ cluster, portal, stream }, offering, type);
  } finally {
    stream.close();
    balancer.close();
    await Promise.all([first.program.kill(), second.program.kill()]);
  }
});
