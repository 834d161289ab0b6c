import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const ROOT = join(__dirname, 'snapshots');

/** What was recorded of one release. It is in files so that no test needs Git's history. */
export class Snapshot {
  constructor(readonly release: string) {}

  static all(): Snapshot[] {
    return readdirSync(ROOT, { withFileTypes: true })
      .filter(entry => entry.isDirectory())
      .map(({ name }) => new Snapshot(name));
  }

  read(file: string): string {
    return readFileSync(join(ROOT, this.release, file), 'utf8');
  }

  list(folder: string): string[] {
    return readdirSync(join(ROOT, this.release, folder));
  }

  /** Refuses to replace a file, since a release that is pinned never changes. */
  write(file: string, content: string | object): void {
    const path = join(ROOT, this.release, file);
    mkdirSync(dirname(path), { recursive: true });
    const text =
      typeof content === 'string'
        ? content
        : `${JSON.stringify(content, null, 2)}\n`;
    writeFileSync(path, text, { flag: 'wx' });
  }
}
