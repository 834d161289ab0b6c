import { spawn, type ChildProcess } from 'node:child_process';
import { bareEnvironment, type Ended, type Launch } from './launch';

const IDLE_MS = 10_000;

/** What `launch` does, on request. It is text so that no bundler has to ship a second entry point. */
const SCRIPT = `
const { execFile } = require('node:child_process');
const os = require('node:os');
os.setPriority(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL));
const children = new Map();
function kill(child) {
  child?.kill('SIGKILL');
  child?.stdout?.destroy();
  child?.stderr?.destroy();
}
process.on('disconnect', () => children.forEach(kill));
process.on('message', ({ id, run }) => {
  if (!run) return kill(children.get(id));
  const options = { encoding: 'buffer', maxBuffer: run.maxBuffer, killSignal: 'SIGKILL' };
  const child = execFile(run.binary, run.args, options, (error, stdout, stderr) => {
    children.delete(id);
    const ended = { status: error ? error.code : 0, signal: error?.signal, stdout, stderr };
    process.send({ id, ended }, () => {});
  });
  children.set(id, child);
  child.stdin?.on('error', () => {}).end(run.input);
});
`;

interface Helper {
  process: ChildProcess;
  waiting: Map<number, (ended: Ended) => void>;
}

/**
 * Starts programs from a small process of low priority, which lasts while it has work. Forking
 * the backend itself stops all of Backstage for a time that grows with its memory, and an impact
 * starts thousands of programs.
 */
export class BackgroundLauncher {
  #helper?: Helper;
  #idle?: NodeJS.Timeout;
  #lastId = 0;

  readonly launch: Launch = async (run, signal) => {
    clearTimeout(this.#idle);
    const helper = (this.#helper ??= this.#start());
    const id = ++this.#lastId;
    // If it cannot be reached, its end answers all who wait.
    const send = (message: object) => helper.process.send(message, () => {});
    const kill = () => send({ id });
    signal.addEventListener('abort', kill);
    try {
      return await new Promise(resolve => {
        helper.waiting.set(id, resolve);
        send({ id, run });
      });
    } finally {
      signal.removeEventListener('abort', kill);
      helper.waiting.delete(id);
      if (helper === this.#helper && !helper.waiting.size)
        this.#idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    }
  };

  /** Whatever still runs is killed. */
  stop(): void {
    clearTimeout(this.#idle);
    if (this.#helper?.process.connected) this.#helper.process.disconnect();
    this.#helper = undefined;
  }

  #start(): Helper {
    const child = spawn(process.execPath, ['-e', SCRIPT], {
      env: bareEnvironment(),
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
    });
    const helper: Helper = { process: child, waiting: new Map() };
    const end = (why: Pick<Ended, 'status' | 'signal'>) => {
      if (this.#helper === helper) this.#helper = undefined;
      const nothing = Buffer.alloc(0);
      for (const resolve of helper.waiting.values())
        resolve({ ...why, stdout: nothing, stderr: nothing });
    };
    child
      .on('message', ({ id, ended }: { id: number; ended: Ended }) =>
        helper.waiting.get(id)?.(ended),
      )
      .on('error', ({ code }: NodeJS.ErrnoException) => end({ status: code }))
      .on('exit', (_, signal) => end({ signal: signal ?? 'its launcher' }));
    return helper;
  }
}
