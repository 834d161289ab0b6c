import { posix } from 'node:path';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { isWithin } from '../../model/pathPattern';
import type { GitHost } from '../hosts/GitHost';
import { Files, isKustomization, isYaml } from './Files';
import { refuseInGit } from './refusal';

const MAX_FILES = 50_000;

/** The words of a kustomization that could be paths, which are far cheaper to find than to parse. */
function pathsNamedIn(files: Files, path: string): string[] {
  const words = files.get(path).text.match(/[\w./@+-]+/g) ?? [];
  return words.map(word => posix.join(posix.dirname(path), word));
}

/** A repository at one commit, read through its host's API, so that a change is made from one consistent state. */
export class Checkout {
  constructor(
    private readonly host: Pick<GitHost, 'snapshot'>,
    readonly commit: string,
  ) {}

  /**
   * Reads, in two batches, what can bear on the manifests under `root`. That is
   * all YAML, since an overlay or an agent's own object can be anywhere.
   */
  async files(root: string): Promise<Files> {
    const snapshot = await this.host.snapshot(this.commit);
    const paths = new Set(snapshot.paths);
    const wanted = snapshot.paths.filter(
      path =>
        isYaml(path) ||
        isKustomization(path) ||
        posix.basename(path) === '.sourceignore' ||
        (path.endsWith('.json') && isWithin(path, root)),
    );
    if (wanted.length > MAX_FILES) {
      refuseInGit(
        refusal('too-many-yaml-files', {
          limit: MAX_FILES.toLocaleString('en'),
        }),
      );
    }
    const first = await snapshot.read(wanted);
    const files = new Files(paths, first);
    const named = new Set(
      wanted
        .filter(isKustomization)
        .flatMap(path => pathsNamedIn(files, path))
        .filter(path => paths.has(path) && !first.has(path)),
    );
    return named.size
      ? new Files(
          paths,
          new Map([...first, ...(await snapshot.read([...named]))]),
        )
      : files;
  }
}
