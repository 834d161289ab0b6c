import { parse } from 'yaml';
import { GitHubStandIn } from '../gitops/GitHubStandIn';
import { expect } from '../harness';
import { approval, changeOf, field, idOf, test } from '../history/fixtures';
import { annotate, object } from './fixtures';

const ACTIONS = [
  {
    name: 'grow',
    title: 'Grow',
    when: 'spec.size < 50',
    inputs: object({ by: { type: 'integer', minimum: 1, default: 10 } }),
    set: { 'spec.size': 'spec.size + inputs.by' },
  },
  { name: 'broken', title: 'Broken', set: { 'spec.size': 'spec.sise + 1' } },
  { name: 'pause', title: 'Reserved', set: { 'spec.size': 1 } },
];

async function withActions(cluster, { team, offer }, params) {
  await annotate(cluster, offer, { actions: ACTIONS });
  await expect
    .poll(async () => (await team.getResource({ params })).actions)
    .toMatchObject([{ name: 'grow', inputs: {} }, { name: 'broken' }]);
  return (action: string, body = {}, query = {}) =>
    team.runAction({ params: { ...params, action }, body, query });
}

test('an action is a change: checked, previewed, priced, governed by its name, recorded and undone', async ({
  governed,
  cluster,
}) => {
  const all = await governed([
    approval("request.action == 'grow' && object.spec.size > 20"),
  ]);
  const { team, plugin, create, addressOf, refOf } = all;
  const params = addressOf();
  await create({ size: 1 }, {}, params);
  const run = await withActions(cluster, all, params);
  const size = async () => (await cluster.get(refOf(params))).spec.size;

  expect(await run('grow', {}, { dryRun: true })).toMatchObject({
    diff: [field('size', 1, 11)],
    cost: { before: 1, after: 11 },
    preview: { destructive: false },
  });
  await expect(run('grow', { inputs: { by: 0, b: 1 } })).rejects.toMatchObject({
    status: 422,
    fieldErrors: [
      { path: ['inputs', 'b'], message: 'This action has no such field.' },
      { path: ['inputs', 'by'], message: 'Must be at least 1.' },
    ],
  });
  await expect(run('broken')).rejects.toThrow(/Broken.*spec\.size.*sise/);
  await expect(run('pause')).rejects.toMatchObject({ status: 404 });
  expect(await size()).toBe(1);

  const made = await run('grow', { reason: 'Full' });
  expect(await changeOf(team, made)).toMatchObject({
    action: 'action',
    offeringAction: { name: 'grow', title: 'Grow' },
    state: 'applied',
    reason: 'Full',
  });
  const undone = await team.revertChange(idOf(made));
  expect(await changeOf(team, undone)).not.toHaveProperty('offeringAction');
  expect(await size()).toBe(1);

  const held = await run('grow', { inputs: { by: 59 } });
  expect([held.change.state, await size()]).toEqual(['awaiting-approval', 1]);
  expect(
    await plugin.portal.as('platform-admin').approveChange(idOf(held)),
  ).toMatchObject({
    state: 'applied',
    offeringAction: { name: 'grow' },
    approvals: [{ policy: 'large' }],
  });
  expect(await size()).toBe(60);

  await expect(run('grow')).rejects.toThrow('"Grow" does not apply');
  const actionsFor = async (user: string) =>
    (await plugin.portal.as(user).getResource({ params })).actions;
  expect(await actionsFor('team-a-dev')).toMatchObject([{ name: 'broken' }]);
  expect(await actionsFor('platform-viewer')).toBeUndefined();
});

test('an action becomes a pull request where delivery is by Git', async ({
  governed,
  cluster,
}) => {
  const host = await new GitHubStandIn().start();
  const all = await governed([], {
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
  const merge = ({ pullRequest }) => {
    host.merge(host.pullAt(pullRequest.url));
    return parse(host.filesOn('main')[path]);
  };
  const created = await all.create({ size: 1 }, {}, params);
  await cluster.apply(merge(created), 'kustomize-controller');
  await expect
    .poll(async () => (await changeOf(all.team, created)).state)
    .toBe('applied');

  const proposed = await (await withActions(cluster, all, params))('grow');
  expect(proposed.change.state).toBe('proposed');
  expect((await cluster.get(all.refOf(params))).spec.size).toBe(1);
  expect(merge(proposed).spec.size).toBe(11);
  host.stop();
});
