/*
 * Reads one repository without cloning it: one request for the names of all the
 * files of a commit, and one for each batch of files. Commits and blobs never
 * change, so both are cached by id, and a new commit costs only what differs.
 */
import { isUtf8 } from 'node:buffer';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { LRUCache } from 'lru-cache';
import { coded } from '../../model/errors';
import type { GitFile, HostApi, Snapshot, TreeEntry } from './GitHost';
import { filesOf } from './protocol/filesOf';
import type { GitRemote } from './protocol/GitRemote';
import type { GitObject } from './protocol/pack';
import { GitHostError } from './Transport';

const MAX_FILES = 250_000;
/** Without Git's protocol, each file costs a request. */
const MAX_SINGLE_READS = 200;
const CACHED_COMMITS = 4;
const CACHED_BYTES = 32 * 2 ** 20;
/** Roughly what a cached blob takes beside its content. */
const BLOB_OVERHEAD = 256;

function fileOf({ path, sha, isSymlink }: TreeEntry, bytes: Buffer): GitFile {
  const file = { path, sha, text: bytes.toString() };
  if (isSymlink) return { ...file, flaw: 'symlink' };
  return isUtf8(bytes) ? file : { ...file, flaw: 'not-utf8' };
}

export class Snapshots {
  readonly #trees = new LRUCache<string, TreeEntry[]>({
    max: CACHED_COMMITS,
    fetchMethod: commit => this.#fetchTree(commit),
    // Someone is waiting for a tree that is pushed out of the cache while it loads.
    ignoreFetchAbort: true,
  });
  readonly #blobs = new LRUCache<string, Buffer>({
    maxSize: CACHED_BYTES,
    sizeCalculation: bytes => bytes.length + BLOB_OVERHEAD,
  });

  constructor(
    private readonly repository: string,
    private readonly remote: Pick<
      GitRemote,
      'canFetch' | 'fetchTrees' | 'fetchBlobs'
    >,
    private readonly api: Pick<HostApi, 'tree' | 'content'>,
  ) {}

  tree(commit: string): Promise<TreeEntry[]> {
    return this.#trees.forceFetch(commit);
  }

  async at(commit: string): Promise<Snapshot> {
    const entries = new Map(
      (await this.tree(commit)).map(entry => [entry.path, entry]),
    );
    return {
      commit,
      paths: [...entries.keys()],
      read: paths =>
        this.#read(
          paths.flatMap(path => entries.get(path) ?? []),
          commit,
        ),
    };
  }

  async #fetchTree(commit: string): Promise<TreeEntry[]> {
    if (!(await this.remote.canFetch())) return this.api.tree(commit);
    const objects = await this.remote.fetchTrees(commit);
    const files = [];
    for (const file of filesOf(commit, id => this.#dataOf(objects, id))) {
      if (files.push(file) > MAX_FILES) {
        throw coded(
          GitHostError,
          refusal('repository-too-large', {
            repository: this.repository,
            limit: MAX_FILES,
          }),
        );
      }
    }
    return files;
  }

  async #read(entries: TreeEntry[], commit: string) {
    // Taken out first, since the cache may drop them while the rest is fetched.
    const cached = entries.map(({ sha }) => this.#blobs.get(sha));
    const fetched = await this.#fetchBlobs(
      entries.filter((_, i) => !cached[i]),
      commit,
    );
    for (const [id, { data }] of fetched) this.#blobs.set(id, data);
    return new Map(
      entries.map((entry, i) => [
        entry.path,
        fileOf(entry, cached[i] ?? this.#dataOf(fetched, entry.sha)),
      ]),
    );
  }

  async #fetchBlobs(entries: TreeEntry[], commit: string) {
    if (entries.length && (await this.remote.canFetch()))
      return this.remote.fetchBlobs([
        ...new Set(entries.map(({ sha }) => sha)),
      ]);
    if (entries.length > MAX_SINGLE_READS) {
      throw coded(
        GitHostError,
        refusal('too-many-single-reads', {
          files: entries.length,
          repository: this.repository,
          limit: MAX_SINGLE_READS,
        }),
      );
    }
    const blobs = new Map<string, GitObject>();
    for (const entry of entries)
      blobs.set(entry.sha, {
        type: 'blob',
        data: await this.api.content(entry, commit),
      });
    return blobs;
  }

  #dataOf(objects: Map<string, GitObject>, id: string): Buffer {
    const object = objects.get(id);
    if (object) return object.data;
    throw coded(
      GitHostError,
      refusal('git-object-missing', { id, repository: this.repository }),
    );
  }
}
