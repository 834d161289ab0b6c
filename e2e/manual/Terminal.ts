import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { on } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { repoPath } from 'sandbox';
import { expect } from '../harness';
import { blocksUnder } from '../harness/manual';

/** A reader's shell in the checkout. It keeps its folder and variables from one command to the next. */
export class Terminal {
  private readonly dir = mkdtempSync(join(tmpdir(), 'terminal-'));
  private readonly shell;

  constructor(env: Record<string, string>) {
    this.shell = spawn('bash', ['-euo', 'pipefail'], {
      cwd: repoPath(),
      env: { ...process.env, TMPDIR: this.dir, ...env },
    });
  }

  /** Returns what it prints. A command that fails ends the shell, and throws. */
  async run(commands: string): Promise<string> {
    const [script, done] = [join(this.dir, 'commands.sh'), randomUUID()];
    writeFileSync(script, commands);
    const chunks = on(this.shell.stdout, 'data', { close: ['end'] });
    this.shell.stdin.write(
      `source '${script}' </dev/null 2>&1; echo ${done}\n`,
    );
    let output = '';
    for await (const [chunk] of chunks) {
      output += chunk;
      if (output.includes(done)) return output.split(done)[0];
    }
    throw new Error(`These commands failed:\n${commands}\n${output}`);
  }

  /** Runs the commands under a heading, and expects each line of output that the page shows after them. */
  async follow(page: string, heading: string): Promise<void> {
    let output = '';
    for (const { language, text } of blocksUnder(page, heading)) {
      if (language === 'sh') output = await this.run(text);
      if (language !== 'text') continue;
      for (const line of text.split('\n').filter(Boolean))
        expect(output).toContain(line);
    }
  }

  close(): void {
    this.shell.kill();
    rmSync(this.dir, { recursive: true, force: true });
  }
}
