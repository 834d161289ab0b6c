import type { Rollout } from '@crossplane-portal/plugin-crossplane-portal-common';
import { parseAllDocuments, stringify } from 'yaml';
import { GitHubStandIn } from '../gitops/GitHubStandIn';
import { expect, test } from '../harness';
import { needsRenderer } from '../preview/fixtures';
import { at, Fleet, note, previewing } from './fixtures';

const NAMES = ['a', 'b', 'c'];
const FILE = 'local/team-a/widgets.yaml';

test('by Git, a hold, a wave and a rollback are one pull request each', async ({
  cluster,
  scratch,
  state,
  extraPlugin,
}) => {
  needsRenderer(state);
  const host = await new GitHubStandIn().start();
  const delivery = { mode: 'pull-request', repository: host.repository };
  const { portal, stop } = await extraPlugin({
    clusters: previewing(state, { delivery }),
    config: [
      {
        integrations: host.integration,
        crossplanePortal: { gitPollSeconds: 1 },
      },
    ],
  });
  const team = portal.as('team-a-dev');
  const fleet = await Fleet.start({ cluster, scratch, portal });
  await fleet.add(Object.fromEntries(NAMES.map(name => [name, { size: 1 }])));
  // One file has them all, so a wave's edits must build on each other.
  const manifests = NAMES.map(name =>
    stringify({
      ...fleet.offer.type,
      metadata: { name, namespace: 'team-a' },
      spec: { size: 1 },
    }),
  );
  host.write({ [FILE]: manifests.join('---\n') });

  /** Waits until just these are proposed, and returns their one pull request. */
  async function proposed(rollout: Rollout, names: string[]) {
    const namesIn = ({ resources }: Rollout) =>
      resources.filter(one => one.state === 'proposed');
    const moves = namesIn(
      await fleet.until(
        rollout,
        now => `${namesIn(now).map(one => one.name)}` === `${names}`,
      ),
    );
    const urls = new Set(moves.map(({ pullRequestUrl }) => pullRequestUrl));
    expect(urls.size).toBe(1);
    return host.pullAt([...urls][0]);
  }
  async function sync() {
    for (const document of parseAllDocuments(host.filesOn('main')[FILE]))
      await cluster.apply(document.toJS());
  }

  const hold = await fleet.admin.holdOffering({
    params: fleet.params,
    body: {},
  });
  host.merge(await proposed(hold, NAMES));
  await sync();
  await fleet.until(hold, 'done');

  await fleet.publish(note('login') + note('settings', 'two'));
  const rollout = await fleet.rollOut({ reason: 'cc @everyone' });
  host.merge(await proposed(rollout, ['a']));
  await sync();
  const wave = await proposed(rollout, ['b', 'c']);
  expect(wave.title).toMatch(
    /^Move 2 resources on local to revision 2 .*, wave 2 of 2$/,
  );
  expect(wave.body).toContain('Reason: `cc @everyone`');
  expect(wave.body).toContain(
    '- `team-a/c`: Parts: 0 to add, 1 to change, 0 to delete.',
  );
  const params = fleet.address('b');
  await expect(team.withdrawPullRequest({ params, body: {} })).rejects.toThrow(
    'changes other resources too',
  );

  // When the file changes under it, the branch is made again with both edits.
  host.write({
    [FILE]: host.filesOn('main')[FILE].replaceAll('size: 1', 'size: 5'),
  });
  await expect
    .poll(() => host.filesOn(wave.branch)[FILE])
    .not.toContain('size: 1');
  expect(host.filesOn(wave.branch)[FILE]).not.toContain(fleet.revisions[0]);
  host.merge(wave);
  await sync();
  await fleet.until(rollout, 'done');
  expect(await fleet.positions()).toEqual({ a: 2, b: 2, c: 2 });
  for (const name of ['b', 'c']) {
    const moves = async () =>
      (
        await team.getHistory({ params: fleet.address(name), query: {} })
      ).items.filter(({ action }) => action === 'revision');
    // A change's state follows its pull request at the next poll of the host.
    await expect.poll(moves).toMatchObject([
      {
        state: 'applied',
        origin: 'portal',
        reason: expect.stringContaining('wave 2'),
      },
      {
        state: 'applied',
        origin: 'portal',
        reason: expect.stringContaining('Hold'),
      },
    ]);
  }

  await fleet.admin.rollBackRollout(at(rollout));
  const closed = await proposed(rollout, NAMES);
  closed.state = 'closed';
  expect((await fleet.until(rollout, 'halted')).cause).toContain(
    'pull request was closed',
  );
  await fleet.admin.resumeRollout(at(rollout));
  const back = await proposed(rollout, NAMES);
  expect(back.body).toContain('cannot bring data back');
  host.merge(back);
  await sync();
  await fleet.until(rollout, 'rolled-back');
  expect(await fleet.positions()).toEqual({ a: 1, b: 1, c: 1 });

  // A rollout that is cancelled takes its pull request along.
  const cancelled = await fleet.rollOut({ waves: ['100%'] });
  const open = await proposed(cancelled, NAMES);
  await fleet.admin.cancelRollout(at(cancelled));
  await expect.poll(() => open.state).toBe('closed');
  expect(host.pulls).toHaveLength(6);
  await stop();
  host.stop();
});
