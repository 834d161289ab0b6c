import { realpathSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { ensureTools } from 'sandbox';
import { parse } from 'yaml';
import { expect } from '../harness';
import { blocksUnder } from '../harness/manual';
import { newDatabase } from '../harness/newDatabase';
import { refusal, test as base } from '../policy/fixtures';
import { Terminal } from './Terminal';

const blockOf = (heading: string, wanted: string) =>
  blocksUnder('recipes.md', heading).find(({ language }) => language === wanted)
    .text;
const policiesOf = (heading: string) =>
  parse(blockOf(heading, 'yaml')).crossplanePortal.policies;

/** Runs a recipe's commands, with the test's own names in place of the page's. */
const test = base.extend({
  cook: async ({ state, supervisor }, use) => {
    const { postgres } = await ensureTools(supervisor, console.log);
    const { host, port, user, password } = state.postgres;
    const terminal = new Terminal({
      PATH: [
        state.binDir,
        dirname(realpathSync(postgres)),
        process.env.PATH,
      ].join(delimiter),
      KUBECONFIG: state.clusters[0].kubeconfig,
      PGHOST: host,
      PGPORT: `${port}`,
      PGUSER: user,
      PGPASSWORD: password,
    });
    await terminal.run('cd "$TMPDIR"; export KUBECACHEDIR=$TMPDIR');
    await use((heading: string, theirs: string, ours: string) =>
      terminal.run(blockOf(heading, 'sh').replace(theirs, ours)),
    );
    terminal.close();
  },
});

test('approval for production', async ({ governed, cook }) => {
  const heading = 'Approval for production';
  const { create, addressOf, namespace, team } = await governed(
    policiesOf(heading),
  );
  const params = addressOf();
  expect((await create({}, {}, params)).change.state).toBe('applied');

  await cook(heading, 'team-b-production', namespace);
  await expect
    .poll(async () => (await create({}, { dryRun: true })).policies)
    .toMatchObject([{ name: 'production', effect: 'approve' }]);
  await expect(async () => {
    const { change } = await team.deleteResource({ params });
    expect(change.state).toBe('awaiting-approval');
  }).toPass();
  const paused = await team.setPaused({ params, body: { paused: true } });
  expect(paused.change.state).toBe('applied');
});

test('a budget', async ({ governed, cook }) => {
  const { create, addressOf, edit, namespace } = await governed(
    policiesOf('A budget'),
  );
  const params = addressOf();
  await create({ size: 600 }, {}, params);

  await cook('A budget', 'team-b-production', namespace);
  await expect(() =>
    expect(create({ size: 1 }, { dryRun: true })).rejects.toMatchObject(
      refusal('This would take the namespace over its monthly budget.'),
    ),
  ).toPass();
  expect((await edit(params, { size: 550 })).change.state).toBe('applied');
  await edit(params, { size: 499 });
  expect((await create({ size: 1 })).change.state).toBe('applied');
});

test('a temporary resource', async ({ cook, scratch, portal }) => {
  const { name } = (await scratch.example('bucket')).metadata;
  await cook('A temporary resource', 'invoices', name);
  const offering = 'buckets.storage.example.org';
  const params = { cluster: 'local', offering, namespace: 'team-a', name };
  await expect(async () => {
    const read = await portal.as('team-a-dev').getResource({ params });
    expect(read.onExpiry).toBe('delete');
    const days = (Date.parse(read.expiresAt) - Date.now()) / 86_400_000;
    expect(Math.round(days)).toBe(3);
  }).toPass({ timeout: 60_000 });
});

test('a restored backup has the history up to its time', async ({
  governed,
  cook,
  state,
}) => {
  const database = await newDatabase(state, 'backup');
  const config = [
    { backend: { database: { plugin: { 'crossplane-portal': database } } } },
  ];
  const names = [
    'backstage_plugin_crossplane-portal',
    database.connection.database,
  ] as const;
  const first = await governed([], { config });
  const kept = await first.create({ size: 1 });
  await cook("Backing up the plugin's database", ...names);
  const lost = await first.create({ size: 2 });
  await first.plugin.stop();

  await cook('Restoring it', ...names);
  const { team } = await governed([], { config });
  const read = ({ change: { id } }) => team.getChange({ params: { id } });
  expect(await read(kept)).toMatchObject({ name: kept.name, state: 'applied' });
  await expect(read(lost)).rejects.toMatchObject({ status: 404 });
});
