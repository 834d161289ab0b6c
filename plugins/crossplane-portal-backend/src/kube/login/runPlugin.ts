import { spawn } from 'node:child_process';
import { toError } from '@backstage/errors';

const MAX_OUTPUT = 2 ** 20;
const SHOWN_OF_STDERR = 500;

/** Runs an exec plugin with no terminal, and returns what it printed. */
export function runPlugin(
  plugin: {
    command: string;
    args: string[];
    env: NodeJS.ProcessEnv;
    installHint?: string | null;
  },
  signal: AbortSignal,
): Promise<string> {
  const { command, args, env, installHint } = plugin;
  return new Promise((resolve, reject) => {
    // In a process group of its own, so that ending a script also ends what the script waits for.
    const detached = process.platform !== 'win32';
    const child = spawn(command, args, {
      env,
      detached,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    function end() {
      try {
        if (child.pid)
          process.kill(detached ? -child.pid : child.pid, 'SIGKILL');
      } catch {
        // It has ended already.
      }
      child.stdout.destroy();
      child.stderr.destroy();
    }
    signal.addEventListener('abort', end);

    let [stdout, stderr] = ['', ''];
    child.on('error', error => {
      const missing = toError(error).code === 'ENOENT';
      const reason = missing ? 'it is not installed' : error.message;
      const hint = missing && installHint?.trim();
      reject(new Error(hint ? `${reason}. ${hint}` : reason));
    });
    child.on('close', (status, killedBy) => {
      signal.removeEventListener('abort', end);
      if (status === 0) return resolve(stdout);
      const ending = `it ended with ${killedBy ?? `status ${status}`}`;
      const said = stderr.replace(/\s+/g, ' ').trim();
      return reject(new Error(said ? `${ending}: ${said}` : ending));
    });
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      stdout += chunk;
      if (stdout.length <= MAX_OUTPUT) return;
      reject(new Error('it printed more than 1 MiB'));
      end();
    });
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      stderr = (stderr + chunk).slice(-SHOWN_OF_STDERR);
    });
  });
}
