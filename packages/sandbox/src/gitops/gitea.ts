import { randomBytes } from 'node:crypto';
import { chownSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { z } from 'zod';
import { freePort, LOOPBACK } from '../system/ports';
import { Supervisor } from '../system/Supervisor';
import { unprivileged } from '../system/unprivileged';
import { ensureGitea } from '../tools';
import { GiteaApi, GiteaLogin, ORGANIZATION, PORTAL_USER } from './GiteaApi';

const ADMIN = 'platform-admin';
const secret = () => randomBytes(12).toString('hex');

/** Left to its defaults, Gitea listens on every interface, lets anyone register and checks for updates. */
function settingsFor(dir: string, url: string): string {
  const sections = {
    server: {
      HTTP_ADDR: LOOPBACK,
      HTTP_PORT: new URL(url).port,
      DOMAIN: LOOPBACK,
      ROOT_URL: `${url}/`,
      LOCAL_ROOT_URL: `${url}/`,
      OFFLINE_MODE: true,
      DISABLE_SSH: true,
    },
    database: {
      DB_TYPE: 'sqlite3',
      PATH: join(dir, 'gitea.db'),
      SQLITE_JOURNAL_MODE: 'WAL',
      SQLITE_TIMEOUT: 20_000,
    },
    security: {
      INSTALL_LOCK: true,
      SECRET_KEY: secret(),
      DISABLE_WEBHOOKS: true,
    },
    service: { DISABLE_REGISTRATION: true },
    openid: { ENABLE_OPENID_SIGNIN: false, ENABLE_OPENID_SIGNUP: false },
    oauth2: { ENABLED: false },
    picture: { DISABLE_GRAVATAR: true, ENABLE_FEDERATED_AVATAR: false },
    repository: { DISABLE_MIGRATIONS: true },
    mirror: { ENABLED: false },
    actions: { ENABLED: false },
    packages: { ENABLED: false },
    'cron.update_checker': { ENABLED: false },
    indexer: { ISSUE_INDEXER_TYPE: 'db' },
    queue: { TYPE: 'channel' },
    // A `channel` marks an item as queued only after sending it. If a worker takes it in between,
    // the mark stays, and that pull request is never checked again and so can never be merged.
    'queue.pr_patch_checker': { TYPE: 'level' },
    log: { MODE: 'console', LEVEL: 'Info', 'logger.router.MODE': '' },
  };
  return Object.entries(sections)
    .flatMap(([name, keys]) => [
      `[${name}]`,
      ...Object.entries(keys).map(([key, value]) => `${key} = ${value}`),
    ])
    .join('\n');
}

async function tokenFor(
  url: string,
  user: string,
  password: string,
  scope: string,
) {
  const response = await fetch(`${url}/api/v1/users/${user}/tokens`, {
    method: 'POST',
    headers: {
      authorization: `Basic ${btoa(`${user}:${password}`)}`,
      'content-type': 'application/json',
    },
    body: JSON.stringify({ name: 'sandbox', scopes: [scope] }),
  });
  if (!response.ok)
    throw new Error(`Gitea gave ${user} no token: ${await response.text()}`);
  return z.object({ sha1: z.string() }).parse(await response.json()).sha1;
}

/** Starts an empty Gitea with an admin, a user for the portal and an organization. */
export async function startGitea(
  supervisor: Supervisor,
  report: (line: string) => void = () => {},
): Promise<GiteaLogin> {
  const installed = await ensureGitea(supervisor, report);
  report('Starting Gitea');
  const { user, dir, reach } = unprivileged(supervisor, 'gitea');
  const [command] = reach([installed]);
  const url = `http://${LOOPBACK}:${await freePort()}`;
  const settings = join(dir, 'app.ini');
  writeFileSync(settings, settingsFor(dir, url), { mode: 0o600 });
  if (user) chownSync(settings, user.uid, user.gid);

  const gitea = (name: string, ...args: string[]) => ({
    name,
    command,
    args: ['--work-path', dir, '--config', settings, ...args],
    user,
    cwd: dir,
    // conda-forge puts a Git beside it.
    env: {
      HOME: dir,
      PATH: [dirname(command), process.env.PATH].join(delimiter),
    },
    stopSignal: 'SIGKILL' as const,
  });
  const server = supervisor.start(gitea('gitea', 'web'));
  await server.until(
    'Gitea',
    async () => (await fetch(`${url}/api/healthz`)).ok,
  );

  // Gitea makes up the password, since one in its arguments would show in `ps`.
  const setup = supervisor.start(
    gitea(
      'gitea-admin',
      'admin',
      'user',
      'create',
      '--admin',
      `--username=${ADMIN}`,
      `--email=${ADMIN}@example.org`,
      '--random-password',
      '--must-change-password=false',
    ),
  );
  await setup.finished();
  const first = [
    ...setup.log().matchAll(/random password is '(.+)'$/gm),
  ].pop()?.[1];
  if (!first) throw setup.failure('printed no password');
  const token = await tokenFor(url, ADMIN, first, 'all');

  const api = new GiteaApi({ url, token });
  const [password, portalPassword] = [secret(), secret()];
  await api.call('PATCH', `/admin/users/${ADMIN}`, {
    login_name: ADMIN,
    password,
    must_change_password: false,
  });
  await api.call('POST', '/admin/users', {
    username: PORTAL_USER,
    email: `${PORTAL_USER}@example.org`,
    password: portalPassword,
    must_change_password: false,
  });
  await api.call('POST', '/orgs', { username: ORGANIZATION });
  const portalToken = await tokenFor(
    url,
    PORTAL_USER,
    portalPassword,
    'write:repository',
  );
  return { url, user: ADMIN, password, token, portalToken };
}
