import { resourceKey } from '@crossplane-portal/plugin-crossplane-portal-common';
import { NAMESPACE, refTo, SECRET } from 'sandbox';
import { expect, plantedPassword } from '../harness';
import { listen } from './listen';
import {
  statusOf,
  test,
  untilListed,
  untilOffered,
  widgetWithSecret,
} from './widgets';

test("open streams and every route follow a change of a namespace's owner", async ({
  portal,
  cluster,
  scratch,
  widgets,
}) => {
  const namespace = await scratch.namespace('Team-A');
  await untilOffered(portal, widgets.name, namespace);
  const { params, secret, xr } = await widgetWithSecret(
    cluster,
    widgets,
    namespace,
    { password: plantedPassword() },
  );
  await untilListed(portal, params);
  const [before, after] = ['team-a-dev', 'team-b-dev'].map(user =>
    portal.as(user),
  );
  const query = { namespace, detail: resourceKey(params) };
  const [losing, gaining] = await Promise.all(
    [before, after].map(client => listen(client, query)),
  );
  const reveals = () =>
    Promise.all(
      [before, after].map(client =>
        statusOf(client.revealConnection({ params, body: { secret } })),
      ),
    );
  await losing.until('detail', { part: 'connection' });
  expect(await reveals()).toEqual([200, 403]);

  await cluster.patch(refTo(NAMESPACE, namespace), {
    metadata: { annotations: { 'backstage.io/owner': 'team-b' } },
  });
  await losing.until('upsert', { owner: 'group:default/team-b' });
  await gaining.until('detail', { part: 'tree' });
  expect(await reveals()).toEqual([403, 200]);

  const [lost, gained] = [losing, gaining].map(
    stream => stream.of('detail').length,
  );
  await cluster.patch(refTo(SECRET, secret, namespace), {
    stringData: { password: plantedPassword() },
  });
  await expect.poll(() => gaining.of('detail').length).toBeGreaterThan(gained);
  await cluster.delete(xr);
  await losing.until('remove');
  expect(losing.of('detail')).toHaveLength(lost);
  losing.close();
  gaining.close();
});
