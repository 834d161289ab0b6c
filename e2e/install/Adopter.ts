import {
  cpSync,
  globSync,
  mkdtempSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, Program, repoPath, Supervisor } from 'sandbox';
import { parse } from 'yaml';
import { expect, unique } from '../harness';
import { blocksUnder } from '../harness/manual';
import { applyDiff } from './applyDiff';
import type { Release } from './releases';

const CORE =
  /^(@backstage\/[^@]+|@mui\/material|react(-dom|-router|-router-dom)?)@/;

/** This step changes only the checkout, so once serves every app. */
const PACK = '"$CHECKOUT/yarnw" tarballs\n';
let packed: Promise<void> | undefined;

/** The folder in `app` that is laid over `base`. */
export type AppKind = 'new' | 'legacy' | 'dynamic';

/** A Backstage app that has never heard of the plugins, outside the checkout, and someone at its terminal. */
export class Adopter {
  readonly dir = mkdtempSync(join(tmpdir(), 'adopter-'));

  constructor(
    private readonly supervisor: Supervisor,
    kind: AppKind,
    private readonly env: Record<string, string>,
  ) {
    supervisor.removeAtExit(this.dir);
    for (const part of ['base', kind])
      cpSync(repoPath('e2e/install/app', part), this.dir, { recursive: true });
  }

  run(script: string, env?: Record<string, string>): Promise<void> {
    return this.supervisor.run(this.shell(script, env));
  }

  /** Gives the app a lock file of that release. Later commands see the registry as it is today. */
  async install({
    day,
    core,
    later = [],
    resolutions,
  }: Release): Promise<void> {
    const env: Record<string, string> = {};
    this.setRanges({ day, resolutions });
    if (day) {
      env.YARN_NPM_MINIMAL_AGE_GATE = `${Math.floor((Date.now() - Date.parse(day)) / 60_000)}`;
      // Older releases of the SQLite driver need a compiler.
      env.YARN_NPM_PREAPPROVED_PACKAGES = ['better-sqlite3', ...later].join();
    }
    await this.run('touch yarn.lock; yarn install || yarn install', env);
    const locked = this.corePackages();
    for (const [name, version] of Object.entries(core))
      expect(locked.filter(id => id.startsWith(`@backstage/${name}@`))).toEqual(
        [expect.stringContaining(`@npm:${version}`)],
      );
  }

  /** Each copy in the lock file of a package that an app should have once, with its version. */
  corePackages(): string[] {
    const lock: Record<string, { resolution?: string }> = parse(
      readFileSync(join(this.dir, 'yarn.lock'), 'utf8'),
    );
    return Object.values(lock)
      .flatMap(({ resolution }) => resolution ?? [])
      .filter(id => CORE.test(id));
  }

  /** Does all that the install page shows under a heading. */
  async follow(heading: string): Promise<void> {
    for (const { language, text } of blocksUnder('install.md', heading)) {
      if (language === 'diff') applyDiff(this.dir, text);
      else if (text === PACK) await (packed ??= this.run(text));
      else await this.run(text);
    }
  }

  /** Runs the command under a heading, which starts the app, and waits until that answers. */
  async start(heading: string): Promise<{ url: string; program: Program }> {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const [{ text }] = blocksUnder('install.md', heading);
    const program = this.supervisor.start(
      this.shell(text, { PORT: `${port}` }),
    );
    await program.until(
      "the adopter's app",
      async () => (await fetch(`${url}/.backstage/health/v1/readiness`)).ok,
      900_000,
    );
    return { url, program };
  }

  /** The app's manifests name the newest release. For an earlier day, this lets them take any. */
  private setRanges({
    day,
    resolutions,
  }: Pick<Release, 'day' | 'resolutions'>) {
    for (const file of globSync(
      join(this.dir, '{.,packages/*}/package.json'),
    )) {
      const manifest = JSON.parse(readFileSync(file, 'utf8'), (key, value) =>
        day && key.startsWith('@backstage/') ? '*' : value,
      );
      if (manifest.workspaces) Object.assign(manifest.resolutions, resolutions);
      writeFileSync(file, JSON.stringify(manifest, null, 2));
    }
  }

  private shell(script: string, env?: Record<string, string>) {
    // Yarn tells its scripts about the checkout's project and tools. The app must find its own.
    const inherited = Object.keys(process.env).filter(name =>
      /^(PROJECT_CWD|INIT_CWD|NODE_OPTIONS|npm_package_.*)$/.test(name),
    );
    return {
      name: unique('step'),
      command: 'bash',
      args: ['-euo', 'pipefail', '-c', script],
      cwd: this.dir,
      env: {
        ...Object.fromEntries(inherited.map(name => [name, undefined])),
        // As in a pipeline, where a bundler warning fails the build.
        CI: 'true',
        // The app has no lock file yet, which Yarn refuses to write in CI.
        YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
        FORCE_COLOR: '0',
        ...this.env,
        ...env,
      },
    };
  }
}
