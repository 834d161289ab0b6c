import { parse } from 'yaml';
import { GitHubStandIn } from '../gitops/GitHubStandIn';
import { expect } from '../harness';
import {
  changeOf,
  approval,
  expectState,
  expectStory,
  field,
  idOf,
  test as base,
} from './fixtures';

const test = base.extend({
  byGit: async ({ governed, cluster }, use) => {
    const host = await new GitHubStandIn().start();
    const all = await governed([approval()], {
      delivery: { mode: 'pull-request', repository: host.repository },
      config: [
        {
          integrations: host.integration,
          crossplanePortal: { gitPollSeconds: 1 },
        },
      ],
    });
    const params = all.addressOf();
    const path = `local/${params.namespace}/widget-${params.name}.yaml`;
    const pullOf = ({ pullRequest }) => host.pullAt(pullRequest.url);
    const sync = (spec = {}) => {
      const manifest = parse(host.filesOn('main')[path]);
      return cluster.apply(
        { ...manifest, spec: { ...manifest.spec, ...spec } },
        'kustomize-controller',
      );
    };
    const created = await all.create({ size: 1 }, {}, params);
    host.merge(pullOf(created));
    await sync();
    await expectState(all.team, created).toBe('applied');
    await use({ ...all, host, params, pullOf, sync });
    host.stop();
  },
});

test('a pull request is one change from its approval to its sync, and so is its undo', async ({
  byGit: { team, plugin, edit, host, params, pullOf, sync, refOf },
  cluster,
}) => {
  const { uid, spec: read } = await team.getResource({ params });
  const held = await team.updateResource({
    params,
    body: { uid, base: read, spec: { ...read, size: 30 }, reason: '@all `x`' },
  });
  const approved = await plugin.portal
    .as('platform-admin')
    .approveChange(idOf(held));
  expect(approved).toMatchObject({
    state: 'proposed',
    pullRequest: { state: 'open' },
  });
  expect(pullOf(approved).body).toContain('Reason: `@all  x `');
  host.merge(pullOf(approved));
  await expect
    .poll(() => changeOf(team, held))
    .toMatchObject({ state: 'proposed', pullRequest: { state: 'merged' } });
  // As if a reviewer had altered the value.
  await sync({ size: 29 });
  await expect
    .poll(() => changeOf(team, held))
    .toMatchObject({ state: 'applied', diff: [field('size', 1, 29)] });
  await sync();

  const shrunk = await edit(params, { size: 5 });
  host.merge(pullOf(shrunk));
  await sync();
  await expectState(team, shrunk).toBe('applied');
  expect((await team.revertChange(idOf(shrunk))).change.state).toBe(
    'awaiting-approval',
  );

  const deleted = await team.deleteResource({ params });
  host.merge(pullOf(deleted));
  await cluster.delete(refOf(params));
  await expectStory(team, params).toEqual([
    'create applied team-a-dev',
    'edit applied team-a-dev',
    'edit applied kustomize-controller',
    'edit applied team-a-dev',
    'edit outdated team-a-dev',
    'delete applied team-a-dev',
  ]);
});

test('a pull request that is closed ends its change, and an edit beside an open one is another', async ({
  byGit: { team, edit, host, params, pullOf, refOf },
  cluster,
}) => {
  const first = await edit(params, { size: 2 });
  expect((await edit(params, { size: 2 })).change).toEqual(first.change);
  expect(
    await team.withdrawChange({ ...idOf(first), body: { comment: 'Oops' } }),
  ).toMatchObject({
    state: 'withdrawn',
    pullRequest: { state: 'closed' },
    decisions: [{ comment: 'Oops' }],
  });

  // The next one takes its place before a poll has seen it closed.
  const second = await edit(params, { size: 3 });
  pullOf(second).state = 'closed';
  await edit(params, { size: 4 });
  await cluster.patch(refOf(params), { spec: { size: 4 } });
  await expectStory(team, params).toEqual([
    'create applied team-a-dev',
    'edit withdrawn team-a-dev',
    'edit rejected team-a-dev',
    'edit proposed team-a-dev',
    'edit applied sandbox',
  ]);
  expect(host.pullAt(first.pullRequest.url).state).toBe('closed');
});
