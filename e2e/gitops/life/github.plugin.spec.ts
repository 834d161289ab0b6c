import { CLUSTER_ROLE, PORTAL_ACCOUNT } from 'sandbox';
import { stringify } from 'yaml';
import { expect, StreamMirror } from '../../harness';
import { untilOffered } from '../../security/widgets';
import { listed } from '../fixtures';
import { everyHostTests } from './everyHost';
import { SPEC, Team, test } from './fixtures';
import { standInTests } from './standInHosts';

everyHostTests();
standInTests();

// The rest is the same on every host.

test('a merged request that is reverted before the sync says so, and can be made again', async ({
  team,
  deployment: { reviewer },
}) => {
  const url = await team.request('a');
  await reviewer.merge(url);
  await team
    .expectPullRequest('a')
    .toEqual({ url, action: 'create', state: 'merged' });
  await reviewer.write({
    [team.path('a')]: null,
    [team.kustomization]: 'resources: []\n',
  });
  await team
    .expectPullRequest('a')
    .toEqual({ url, action: 'create', state: 'closed', reverted: true });
  expect(await team.request('a')).not.toBe(url);
});

test('a reverted edit or delete says so, and a value that a reviewer altered does not', async ({
  team,
  deployment: { reviewer },
}) => {
  await team.deliver('a');
  const params = team.address('a');
  const path = team.path('a');
  const [manifest, listing] = [
    (await reviewer.read(path))!,
    (await reviewer.read(team.kustomization))!,
  ];

  await reviewer.merge(await team.resize('a', 2));
  await team.expectPullRequest('a').toMatchObject({ state: 'merged' });
  await reviewer.write({ [path]: manifest });
  await team
    .expectPullRequest('a')
    .toMatchObject({ action: 'update', reverted: true });
  await reviewer.write({ [path]: manifest.replace('size: 1', 'size: 3') });
  await team.expectPullRequest('a').toMatchObject({ state: 'merged' });

  await reviewer.write({ [path]: manifest });
  await team.client.deleteResource({ params });
  await reviewer.merge((await listed(team.client, params)).pullRequest!.url);
  await team
    .expectPullRequest('a')
    .toMatchObject({ action: 'delete', state: 'merged' });
  await reviewer.write({ [path]: manifest, [team.kustomization]: listing });
  await team
    .expectPullRequest('a')
    .toMatchObject({ action: 'delete', reverted: true });
  await team.client.dismissPullRequest({ params, body: {} });
  expect(await team.client.getResource({ params })).not.toHaveProperty(
    'pullRequest',
  );
});

test('a name that is made by other means is a conflict for as long as it is there', async ({
  team,
  cluster,
  deployment: { reviewer, offer },
}) => {
  const url = await team.request('a');
  const open = { url, action: 'create', state: 'open' };
  const other = await cluster.create({
    ...offer.type,
    metadata: { name: 'a', namespace: team.namespace },
    spec: {},
  });
  await team
    .expectPullRequest('a')
    .toEqual({ ...open, conflict: true, nameTaken: true });
  await expect
    .poll(() => reviewer.commentsOn(url))
    .toEqual([expect.stringMatching(/Do not merge.*by other means/)]);

  await cluster.delete(other);
  await team.expectPullRequest('a').toEqual(open);
  await expect
    .poll(async () => (await reviewer.commentsOn(url))[1])
    .toContain('no longer applies');
});

test('a name that Git gets by other means is a reason not to merge', async ({
  team,
  deployment: { reviewer, offer },
}) => {
  await team.request('a');
  await reviewer.write({
    [`local/${team.namespace}/mine.yaml`]: stringify({
      ...offer.type,
      metadata: { name: 'a', namespace: team.namespace },
      spec: {},
    }),
    [team.kustomization]: 'resources:\n  - mine.yaml\n',
  });
  await team.expectPullRequest('a').toMatchObject({
    state: 'open',
    problem: expect.stringContaining('by other means'),
  });
});

test("another team's stream has no link, and a dismissed request is back when it is reopened", async ({
  team,
  deployment: { reviewer, portal },
}) => {
  const mirror = new StreamMirror(portal.as('team-b-dev'), {
    namespace: team.namespace,
  });
  const streamed = () => expect.poll(() => mirror.named('a')?.pullRequest);
  const url = await team.request('a');
  await streamed().toEqual({ url: '', action: 'create', state: 'open' });
  await reviewer.setState(url, 'closed');
  await streamed().toEqual({ url: '', action: 'create', state: 'closed' });
  await team.client.dismissPullRequest({ params: team.address('a'), body: {} });
  await streamed().toBeUndefined();
  await reviewer.setState(url, 'open');
  await streamed().toMatchObject({ state: 'open' });
  mirror.close();
});

test('a namespace that is closed to the portal holds up no request in another', async ({
  team: { namespace },
  deployment,
  cluster,
  scratch,
  state,
  extraPlugin,
}) => {
  const { reviewer, repository, config } = deployment;
  const offer = await scratch.offer({ spec: SPEC, grant: false });
  const metadata = { name: 'widgets', namespace };
  const { apiVersion } = CLUSTER_ROLE;
  await cluster.applyAll([
    {
      apiVersion,
      kind: 'Role',
      metadata,
      rules: [{ apiGroups: [offer.group], resources: ['*'], verbs: ['*'] }],
    },
    {
      apiVersion,
      kind: 'RoleBinding',
      metadata,
      roleRef: {
        apiGroup: 'rbac.authorization.k8s.io',
        kind: 'Role',
        name: metadata.name,
      },
      subjects: [{ kind: 'ServiceAccount', ...PORTAL_ACCOUNT }],
    },
  ]);
  const [{ name, portalKubeconfig: kubeconfig }] = state.clusters;
  const delivery = { mode: 'pull-request', repository };
  const { portal, stop } = await extraPlugin({
    clusters: [
      { name, kubeconfig, namespaces: [namespace, 'team-b'], delivery },
    ],
    config: [config],
  });
  await untilOffered(portal, offer.name, namespace);
  const team = new Team({ ...deployment, portal, offer }, cluster, namespace);

  await team.deliver('a');
  await reviewer.merge(await team.resize('a', 2));
  await team.expectPullRequest('a').toMatchObject({ state: 'merged' });
  await team.sync('a');
  await team.expectPullRequest('a').toBeUndefined();
  await stop();
});

test('a request on which the host keeps an outdated verdict is pushed once more', async ({
  team,
  deployment: { reviewer, standIn },
}) => {
  const url = await team.request('a');
  const branch = await reviewer.branchOf(url);
  const first = standIn.branches.get(branch);
  const { conflicts } = standIn;
  standIn.conflicts = pull => standIn.branches.get(pull.branch) === first;
  try {
    await team.expectPullRequest('a').toMatchObject({ conflict: true });
    await expect
      .poll(() => standIn.branches.get(branch), { timeout: 120_000 })
      .not.toBe(first);
    await team
      .expectPullRequest('a')
      .toEqual({ url, action: 'create', state: 'open' });
  } finally {
    standIn.conflicts = conflicts;
  }
  await reviewer.merge(url);
});

test('an update of a branch that the host refuses once is tried again', async ({
  team,
  deployment: { reviewer, standIn },
}) => {
  const [first, second] = [await team.request('a'), await team.request('b')];
  standIn.fault = {
    on: ({ url }) => url.pathname.endsWith('/git-receive-pack'),
    reply: { status: 403, body: { message: 'Try later' } },
  };
  await reviewer.merge(first);
  await team
    .expectPullRequest('b')
    .toMatchObject({ problem: expect.stringContaining('Try later') });
  await expect(() =>
    team
      .expectPullRequest('b')
      .toEqual({ url: second, action: 'create', state: 'open' }),
  ).toPass({ timeout: 120_000 });
  await reviewer.merge(second);
});
