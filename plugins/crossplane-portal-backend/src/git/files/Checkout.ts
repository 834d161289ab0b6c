/*
 * Finding a manifest in a repository without cloning it. Every read is at one
 * commit, so a change is made from one consistent state.
 */
import {
  isJsonObject,
  type JsonObject,
  type ObjectName,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { kindKey } from '../../model/kinds';
import { stringAt } from '../../model/kubeObject';
import { folderOf, type FileLocation } from '../../model/pathPattern';
import type { GitHost } from '../hosts/GitHost';
import { unlessMissing } from '../hosts/Transport';
import { YamlFile, type YamlDocument } from './YamlFile';

export interface FoundManifest {
  file: YamlFile;
  document: YamlDocument;
  manifest: JsonObject;
}

const MAX_NEIGHBOURS = 100;
const READS_AT_ONCE = 5;

export function findIn(
  file: YamlFile,
  wanted: ObjectName,
  { namespaceByFolder }: FileLocation,
): FoundManifest | undefined {
  for (const document of file.documents) {
    const manifest = document.value;
    if (!isJsonObject(manifest)) continue;
    const type = {
      apiVersion: stringAt(manifest, 'apiVersion') ?? '',
      kind: stringAt(manifest, 'kind') ?? '',
    };
    const namespace = stringAt(manifest, 'metadata', 'namespace');
    // Kustomize often supplies the namespace, but such a manifest could be another team's.
    const inNamespace =
      !wanted.namespace ||
      (namespace ? namespace === wanted.namespace : namespaceByFolder);
    if (
      kindKey(type) === kindKey(wanted) &&
      stringAt(manifest, 'metadata', 'name') === wanted.name &&
      inNamespace
    )
      return { file, document, manifest };
  }
  return undefined;
}

/** A repository as it was at one commit, read through its host's API. */
export class Checkout {
  constructor(
    private readonly host: Pick<GitHost, 'read' | 'list'>,
    readonly commit: string,
  ) {}

  async file(path: string): Promise<YamlFile> {
    return new YamlFile(
      path,
      await unlessMissing(this.host.read(path, this.commit)),
    );
  }

  async list(folder: string): Promise<string[]> {
    return (await unlessMissing(this.host.list(folder, this.commit))) ?? [];
  }

  /** Looks where the pattern says, then in that folder's other files, as people name theirs freely. */
  async find(
    wanted: ObjectName,
    place: FileLocation,
  ): Promise<FoundManifest | undefined> {
    const expected = await this.file(place.path);
    const there = findIn(expected, wanted, place);
    if (there) return there;
    expected.requireReadable();

    const named = (path: string) => Number(path.includes(wanted.name));
    const paths = (await this.list(folderOf(place.path)))
      .filter(path => /\.ya?ml$/.test(path) && path !== place.path)
      .sort((a, b) => named(b) - named(a))
      .slice(0, MAX_NEIGHBOURS);
    while (paths.length) {
      const files = await Promise.all(
        paths.splice(0, READS_AT_ONCE).map(path => this.file(path)),
      );
      const [found] = files.flatMap(file => findIn(file, wanted, place) ?? []);
      if (found) return found;
    }
    return undefined;
  }
}
