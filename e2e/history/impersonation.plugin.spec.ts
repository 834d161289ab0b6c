import { proxied } from '../faults/proxied';
import { expect, unique } from '../harness';
import { statusOf } from '../security/widgets';
import { approval, changeOf, expectStory, historyOf, test } from './fixtures';

const RBAC = 'rbac.authorization.k8s.io';
const PORTAL = 'plugin:crossplane-portal';

test("with impersonation, the cluster's RBAC decides who sees a history and whether an expiry deletes", async ({
  governed,
  scratch,
  cluster,
}) => {
  const groupPrefix = `${unique('as')}:`;
  const { team, plugin, offer, namespace, addressOf, refOf } = await governed(
    [],
    { impersonation: { groupPrefix } },
  );
  async function bind(group: string, verbs: string[]) {
    const metadata = { name: unique('role'), namespace };
    const apiVersion = `${RBAC}/v1`;
    const rules = [{ apiGroups: [offer.group], resources: ['*'], verbs }];
    await scratch.create({ apiVersion, kind: 'Role', metadata, rules });
    await scratch.create({
      apiVersion,
      kind: 'RoleBinding',
      metadata,
      roleRef: { apiGroup: RBAC, kind: 'Role', name: metadata.name },
      subjects: [{ apiGroup: RBAC, kind: 'Group', name: groupPrefix + group }],
    });
  }
  await bind('group:default/team-a', ['*']);
  const params = addressOf();
  const body = { ...params, spec: {} };
  await expect(() =>
    team.createResource({ body, query: { dryRun: true, preview: false } }),
  ).toPass();
  const created = await team.createResource({
    body: { ...body, expiresAt: '2020-01-01', onExpiry: 'delete' },
  });

  await expectStory(team, params).toEqual([
    'create applied team-a-dev',
    `delete failed ${PORTAL}`,
  ]);
  const viewer = plugin.portal.as('platform-viewer');
  expect(await historyOf(viewer, params)).toEqual([]);
  expect(await statusOf(changeOf(viewer, created))).toBe(404);
  expect(await viewer.exportActivity({ query: { namespace } })).not.toContain(
    params.name,
  );

  await bind(`service:${PORTAL}`, ['get', 'delete']);
  await bind('group:default/platform-viewers', ['get']);
  // A new date is tried at once.
  await cluster.patch(refOf(params), {
    metadata: {
      annotations: { 'crossplane-portal.io/expires-at': '2020-01-02' },
    },
  });
  await cluster.untilGone(refOf(params));
  await expectStory(viewer, params).toContain(`delete applied ${PORTAL}`);
});

test('an impersonating cluster that is out of reach is left out of the lists, which say so', async ({
  governed,
  scratch,
  state,
}) => {
  test.skip(!state.postgres, 'It needs the sandbox');
  const groupPrefix = `${unique('as')}:`;
  await scratch.create({
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRoleBinding',
    metadata: { name: unique('binding') },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'cluster-admin' },
    subjects: [
      {
        apiGroup: RBAC,
        kind: 'Group',
        name: `${groupPrefix}group:default/team-a`,
      },
    ],
  });
  const { proxy, kubeconfig } = await proxied(
    state,
    state.clusters[0].kubeconfig,
  );
  const { plugin, create, namespace } = await governed([approval()], {
    impersonation: { groupPrefix },
    kubeconfig,
  });
  await create({});
  const held = await create({ size: 21 });
  const admin = plugin.portal.as('platform-admin');

  proxy.close();
  await expect
    .poll(async () => (await admin.listClusters()).items[0].state)
    .toBe('unreachable');
  expect(await admin.listChanges({ query: { namespace } })).toMatchObject({
    items: [held.change],
    warnings: [expect.stringContaining('its history is left out')],
  });
});
