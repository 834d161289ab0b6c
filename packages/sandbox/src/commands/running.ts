import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { requestRestart } from '../control';
import { DEMO_USERS, signIn } from '../portal/signIn';
import { readState, stateDir } from '../state';
import { userPath } from '../system/paths';

export async function token([user, ...rest]: string[]): Promise<number> {
  if (rest.length > 0 || !DEMO_USERS.some(name => name === user)) {
    throw new Error(`Name one of the demo users: ${DEMO_USERS.join(', ')}`);
  }
  console.log(await signIn(readState().backendUrl, user));
  return 0;
}

export async function kubectl(args: string[]): Promise<number> {
  const { binDir, clusters, postgres } = readState();
  if (!postgres)
    throw new Error(
      'The portal runs against your own cluster, so there is no sandbox. Use your own kubectl.',
    );
  const { status, error } = spawnSync(join(binDir, 'kubectl'), args, {
    cwd: userPath('.'),
    env: {
      ...process.env,
      KUBECONFIG: clusters[0].kubeconfig,
      KUBECACHEDIR: join(stateDir(), 'kubectl-cache'),
    },
    stdio: 'inherit',
  });
  if (error) throw error;
  return status ?? 1;
}

const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** Prints what a POSIX shell needs to use the running demo. */
export async function env(): Promise<number> {
  const { binDir, clusters, backendUrl } = readState();
  console.log(`export PATH=${quoted(binDir)}:"$PATH"`);
  for (const [name, value] of Object.entries({
    KUBECONFIG: clusters[0].kubeconfig,
    KUBECACHEDIR: join(stateDir(), 'kubectl-cache'),
    PORTAL_URL: backendUrl,
  }))
    console.log(`export ${name}=${quoted(value)}`);
  return 0;
}

export async function restart([name = 'app']: string[]): Promise<number> {
  await requestRestart(stateDir(), name);
  console.log(`Restarted ${name}.`);
  return 0;
}
