import { USAGE } from 'sandbox';
import { unique } from '../harness';
import {
  AVAILABLE,
  CONFIG_MAP,
  eventually,
  expect,
  kinds,
  part,
  test,
  unsynced,
} from './Workshop';

const RBAC = 'rbac.authorization.k8s.io';

test('with impersonation, nothing of a child that the cluster refuses is served from the index', async ({
  workshop,
  cluster,
  scratch,
  extraPlugin,
  state,
}) => {
  test.setTimeout(600_000);
  const [hidden, open] = [part(kinds.managed, { spec: {} }), part(CONFIG_MAP)];
  const { params } = await workshop.build([hidden, open]);
  const said = unique('confidential');
  await workshop.report(hidden, [AVAILABLE, unsynced(said)]);
  const metadata = { name: unique('reader'), namespace: 'team-a' };
  await scratch.create({
    ...USAGE,
    metadata,
    spec: {
      of: { ...CONFIG_MAP, resourceRef: { name: open.metadata.name } },
      reason: said,
    },
  });
  const { uid } = (await cluster.get(hidden)).metadata;
  await scratch.create({
    apiVersion: 'v1',
    kind: 'Event',
    metadata,
    involvedObject: {
      ...kinds.managed,
      name: hidden.metadata.name,
      namespace: 'team-a',
      uid,
    },
    message: said,
  });

  const groupPrefix = `${metadata.name}:`;
  await scratch.create({
    apiVersion: `${RBAC}/v1`,
    kind: 'Role',
    metadata,
    rules: [
      {
        apiGroups: ['', workshop.offer.group],
        resources: ['stacks', 'configmaps', 'events'],
        verbs: ['get', 'list'],
      },
    ],
  });
  await scratch.create({
    apiVersion: `${RBAC}/v1`,
    kind: 'RoleBinding',
    metadata,
    roleRef: { apiGroup: RBAC, kind: 'Role', name: metadata.name },
    subjects: [
      {
        apiGroup: RBAC,
        kind: 'Group',
        name: `${groupPrefix}group:default/team-a`,
      },
    ],
  });
  const plugin = await extraPlugin({
    clusters: [
      {
        name: 'local',
        kubeconfig: state.clusters[0].kubeconfig,
        impersonation: { groupPrefix },
      },
    ],
  });

  try {
    const everything = client =>
      Promise.all(
        [
          client.getResource,
          client.getTree,
          client.listEvents,
          client.previewDeletion,
        ].map(read => read({ params })),
      );
    for (const reply of await everything(workshop.team))
      expect(JSON.stringify(reply)).toContain(said);

    const client = plugin.portal.as('team-a-dev');
    await workshop.until(
      params,
      { health: 'degraded', cause: { code: 'hidden-error' } },
      client,
    );
    await workshop.untilNodes(
      params,
      {
        [hidden.metadata.name]: { state: 'unreadable', conditions: [] },
        [open.metadata.name]: { state: 'ready' },
      },
      client,
    );
    await eventually(
      async () => (await client.previewDeletion({ params })).warnings,
    ).toContain('A Usage that you may not read blocks the deletion.');
    expect(JSON.stringify(await everything(client))).not.toContain(said);
    await expect(
      client.getTreeObject({ params: { ...params, uid } }),
    ).rejects.toMatchObject({ status: 404 });
  } finally {
    await plugin.stop();
  }
});
