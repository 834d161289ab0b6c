import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { refTo, SECRET } from 'sandbox';
import { parse } from 'yaml';
import { expect, test } from '../harness';
import { copied, fact, healthIs, inShell, panel, pathOf } from './pages';

const AWKWARD = `p@ss:w'rd $HOME\n/?#%41 é`;
const base64 = value => Buffer.from(value).toString('base64');

test('the card follows its Secret, and every format survives an awkward password', async ({
  openAs,
  page,
  cluster,
  scratch,
  state,
}) => {
  const db = await cluster.untilReady(await scratch.example('dbinstance'));
  const { name } = db.metadata;
  const secret = refTo(SECRET, `${name}-connection`, 'team-a');
  const login = await cluster.secret(secret.metadata.name, 'team-a');
  // Crossplane would put the composed Secret back as it was.
  await cluster.pause(db);
  await cluster.patch(secret, { data: null });

  await page.clock.install();
  await openAs('team-a-dev', pathOf(db));
  await healthIs(page, 'Paused');
  const card = panel(page, 'Connection');
  const open = format =>
    card.getByRole('tab', { name: format, exact: true }).click();

  await test.step('it fills', async () => {
    // With its own Secret empty, the Role's may be on offer too.
    const picker = card.getByRole('combobox');
    await expect(card).toContainText('Secret');
    if (await picker.isVisible()) {
      await picker.click();
      await page.getByRole('option', { name: secret.metadata.name }).click();
    }
    await expect(card).toContainText('The Secret has no keys yet');
    const data = Object.fromEntries(
      Object.entries(login).map(([key, value]) => [key, base64(value)]),
    );
    await cluster.patch(secret, { data });
    await open('Values');
    await expect(fact(card, 'password')).toHaveText('••••••••');
    await expect(fact(card, 'endpoint')).toHaveText(login.endpoint);
  });

  await test.step('it rotates while shown, and hides itself', async () => {
    await card.getByRole('button', { name: 'Reveal' }).click();
    await expect(fact(card, 'password')).toHaveText(login.password);
    await cluster.psql(
      login,
      `ALTER ROLE CURRENT_USER PASSWORD $q$${AWKWARD}$q$`,
    );
    await cluster.patch(secret, { data: { password: base64(AWKWARD) } });
    await expect(fact(card, 'password')).toHaveText(AWKWARD);
    await page.clock.fastForward(30_000);
    await expect(fact(card, 'password')).toHaveText('••••••••', {
      timeout: 10_000,
    });
  });

  await test.step('each format is copied without being shown', async () => {
    const variable = `${name.replace('-', '_').toUpperCase()}_PASSWORD`;
    const query = `-XAtwc 'SELECT current_user'`;
    expect(await copied(card, 'password')).toBe(AWKWARD);

    await open('URL');
    expect(
      await inShell(
        state.binDir,
        `psql '${await copied(card, 'URL')}' ${query}`,
      ),
    ).toBe(`${login.username}\n`);
    await open('psql');
    expect(
      await inShell(state.binDir, `${await copied(card, 'psql')} ${query}`),
    ).toBe(`${login.username}\n`);
    await open('Shell');
    expect(
      await inShell(
        state.binDir,
        `${await copied(card, 'Shell')}printf %s "$${variable}"`,
      ),
    ).toBe(AWKWARD);
    await open('.env');
    expect(parseEnv(await copied(card, '.env'))[variable]).toBe(AWKWARD);
    await expect(card).toContainText('Do not source this file');
    await card.getByLabel('Prefix of the variables').fill('db');
    const variables = parseEnv(await copied(card, '.env'));
    expect(variables.DB_PASSWORD).toBe(AWKWARD);
    expect(
      await inShell(state.binDir, `psql '${variables.DATABASE_URL}' ${query}`),
    ).toBe(`${login.username}\n`);
    expect(await page.content()).not.toContain('p@ss');
  });

  await test.step('the Kubernetes snippets need no reveal', async () => {
    const reveals: string[] = [];
    page.on(
      'request',
      request =>
        request.url().endsWith('/reveal') && reveals.push(request.url()),
    );
    await open('Kubernetes');
    expect(parse(await copied(card, 'secretKeyRef')).env).toContainEqual({
      name: 'DB_PASSWORD',
      valueFrom: {
        secretKeyRef: { name: secret.metadata.name, key: 'password' },
      },
    });
    await card.getByRole('button', { name: 'Whole Secret' }).click();
    expect(parse(await copied(card, 'envFrom'))).toEqual({
      envFrom: [{ secretRef: { name: secret.metadata.name } }],
    });
    expect(reveals).toEqual([]);
  });

  await test.step('a binary value is a download', async () => {
    const bytes = Buffer.from([0xff, 0x00, 0xfe, 0x80]);
    await cluster.patch(secret, { data: { password: base64(bytes) } });
    await open('Values');
    await card.getByRole('button', { name: 'Reveal' }).click();
    const download = page.waitForEvent('download');
    await card.getByRole('button', { name: 'Download password' }).click();
    expect(readFileSync(await (await download).path())).toEqual(bytes);
  });
});
