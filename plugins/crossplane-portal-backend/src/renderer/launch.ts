import { execFile } from 'node:child_process';

export interface Run {
  binary: string;
  args: string[];
  input?: Uint8Array;
  /** For each of its two outputs, in bytes. */
  maxBuffer: number;
}

export interface Ended {
  /** Its exit status, or why it has none. */
  status?: number | string | null;
  signal?: string | null;
  stdout: Buffer;
  stderr: Buffer;
}

/** Resolves once the program has ended, also where `signal` has had it killed. */
export type Launch = (run: Run, signal: AbortSignal) => Promise<Ended>;

/** The backend's own environment holds its credentials. */
export const bareEnvironment = () =>
  ({ PATH: process.env.PATH }) as unknown as NodeJS.ProcessEnv;

export const launch: Launch = ({ binary, args, input, maxBuffer }, signal) =>
  new Promise(resolve => {
    const child = execFile(
      binary,
      args,
      {
        encoding: 'buffer',
        env: bareEnvironment(),
        maxBuffer,
        killSignal: 'SIGKILL',
      },
      (error, stdout, stderr) => {
        signal.removeEventListener('abort', kill);
        const status = error ? error.code : 0;
        resolve({ status, signal: error?.signal, stdout, stderr });
      },
    );
    // Not by the `signal` option, with which `execFile` sends SIGTERM and waits for no exit.
    function kill() {
      child.kill('SIGKILL');
      child.stdout?.destroy();
      child.stderr?.destroy();
    }
    signal.addEventListener('abort', kill);
    // If it ends without reading, its exit says why.
    child.stdin?.on('error', () => {}).end(input);
  });
