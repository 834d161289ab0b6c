/* Runs the commands of docs/terminal.md as they stand there, but for the resource's name. */
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { refTo, repoPath, waitFor } from 'sandbox';
import { parse } from 'yaml';
import { expect, test, unique } from '../harness';
import { blocksUnder } from '../harness/manual';
import { untilOffered } from '../security/widgets';
import { MOST_WAITS, refused, tooManyWaits } from './fixtures';

const OFFERING = 'dbinstances.database.example.org';
const TYPE = {
  apiVersion: 'database.example.org/v1alpha1',
  kind: 'DbInstance',
};

const textsUnder = (heading: string, name = 'invoices') =>
  blocksUnder('terminal.md', heading).map(({ text }) =>
    text.replaceAll('invoices', name),
  );

/** A terminal in which variables that one command sets hold for the next. */
function terminal(cwd: string, variables: Record<string, string>) {
  const assignments: string[] = [];
  return (commands: string, more = {}) => {
    const script = [...assignments, commands].join('\n');
    assignments.push(...(commands.match(/^[A-Z]+=.*/gm) ?? []));
    const env = { ...process.env, ...variables, ...more };
    return promisify(execFile)('bash', ['-ec', script], { cwd, env });
  };
}

/** The CLI prints one indented JSON object for each action. */
const resultsIn = ({ stdout }: { stdout: string }) =>
  (stdout.match(/^\{$.*?^\}$/gms) ?? []).map(text => JSON.parse(text));

test('the demo has the config that the page gives for the CLI', () => {
  const demo = parse(readFileSync(repoPath('app-config.yaml'), 'utf8'));
  expect(demo).toMatchObject(parse(textsUnder('Allow the CLI to sign in')[0]));
});

test("Backstage's CLI signs in, and requests, edits and deletes a database", async ({
  state,
  portal,
  cluster,
  scratch,
  openAs,
}, info) => {
  test.slow();
  const name = unique('cli');
  const ref = scratch.track(refTo(TYPE, name, 'team-a'));
  const under = (heading: string) => textsUnder(heading, name);
  const run = terminal(repoPath(), {
    BACKSTAGE_URL: state.backendUrl,
    PATH: [repoPath('node_modules/.bin'), process.env.PATH].join(delimiter),
    XDG_CONFIG_HOME: info.outputPath('config'),
    XDG_DATA_HOME: info.outputPath('data'),
  });

  const [signIn] = under('Sign in');
  const signingIn = run(signIn.replace('auth login', '$& --noBrowser'));
  const [printed] = await Promise.race([
    once(signingIn.child.stdout, 'data'),
    signingIn.then(() => []),
  ]);
  const page = await openAs('team-a-dev', /http\S+/.exec(printed)[0]);
  await page.getByRole('button', { name: 'Authorize' }).click();
  const { stdout, stderr } = await signingIn;
  expect(stdout).toContain('crossplane-portal:wait-for-resource');
  expect(stderr).not.toContain('No refresh token');

  expect(resultsIn(await run(under('Preview a request')[0]))).toMatchObject([
    { valid: true, defaultedSpec: { size: 50 }, cost: { after: 20 } },
  ]);
  expect(await cluster.find(ref)).toBeUndefined();

  /** As the page says: a wait that has run out of time is run again. */
  async function runAndWait(commands: string, variables = {}) {
    const [change, wait] = commands.trim().split('\n');
    const [made] = resultsIn(await run(change, variables));
    const [waited] = await waitFor('the wait', () => run(wait).then(resultsIn));
    return [made, waited];
  }
  expect(await runAndWait(under('Request it and wait')[0])).toMatchObject([
    { change: { state: 'applied' } },
    { reached: 'ready', resource: { name, health: 'ready' } },
  ]);

  const [previewEdit, edit] = under('Edit it');
  const [tried] = resultsIn(await run(previewEdit));
  expect(tried.diff).toEqual([
    { path: ['spec', 'size'], before: 50, after: 80 },
  ]);
  await run(edit, { PREVIEW_ID: tried.previewId });
  expect((await cluster.get(ref)).spec.size).toBe(80);

  const [previewDelete, remove] = under('Delete it');
  await expect(run(remove, { PREVIEW_ID: tried.previewId })).rejects.toThrow(
    'Run preview-delete again',
  );
  const [deletion] = resultsIn(await run(previewDelete));
  expect(deletion.deleted).toContainEqual(
    expect.objectContaining({ kind: 'Database' }),
  );
  expect(
    await runAndWait(remove, { PREVIEW_ID: deletion.previewId }),
  ).toMatchObject([{ change: { state: 'applied' } }, { reached: 'deleted' }]);
  expect(await cluster.find(ref)).toBeUndefined();

  const params = { cluster: 'local', offering: OFFERING, name };
  const { items } = await portal
    .as('team-a-dev')
    .getHistory({ params: { ...params, namespace: 'team-a' } });
  expect(items.map(one => [one.action, one.requestedBy])).toEqual(
    ['delete', 'edit', 'create'].map(action => [
      action,
      'user:default/team-a-dev',
    ]),
  );
});

test('a pipeline previews, applies and waits with curl and a token of its own', async ({
  cluster,
  scratch,
  extraBackend,
}, info) => {
  const name = unique('ci');
  const ref = scratch.track(refTo(TYPE, name, 'team-a'));
  const CI_TOKEN = randomUUID();
  const config = info.outputPath('app-config.yaml');
  writeFileSync(config, textsUnder('Give the pipeline a token')[0]);
  const backend = await extraBackend({ config: [config], env: { CI_TOKEN } });
  await untilOffered(backend.portal, OFFERING, 'team-a');
  const dir = info.outputPath('repository');
  mkdirSync(dir);
  const commit = (text: string) =>
    writeFileSync(join(dir, 'database.yaml'), text);
  const run = terminal(dir, { BACKSTAGE_URL: backend.url, CI_TOKEN });
  const replyTo = async (command: string) =>
    JSON.parse((await run(command)).stdout);

  const [manifest, dryRun, apply] = textsUnder('Preview and apply', name);
  commit(manifest);
  expect(await replyTo(dryRun)).toMatchObject({ cost: { after: 20 } });
  expect(await cluster.find(ref)).toBeUndefined();
  expect(await replyTo(apply)).toMatchObject({ change: { state: 'applied' } });
  const { stdout } = await run(textsUnder('Wait for a health', name)[0]);
  expect(stdout).toContain('{"reached":"ready"');
  expect((await replyTo(apply)).change).toBeUndefined();

  commit(manifest.replace('namespace: team-a', 'namespace: team-b'));
  await expect(run(apply)).rejects.toMatchObject({
    code: 22,
    stdout: expect.stringContaining('external:team-a-ci'),
  });

  // A backend that stops tells those who wait, with a status that curl tries again.
  const params = {
    cluster: 'local',
    offering: OFFERING,
    namespace: 'team-a',
    name,
  };
  const waits = tooManyWaits(backend.portal.as('team-a-dev'), params);
  await Promise.race(waits);
  await backend.program.stop();
  const ends = await Promise.all(waits);
  expect(ends.filter(({ status }) => status !== 429)).toMatchObject(
    Array(MOST_WAITS).fill(refused(503, 'stopping')),
  );
});
