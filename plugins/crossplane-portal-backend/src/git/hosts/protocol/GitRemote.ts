/*
 * Git's own protocol over HTTP, for the two things that the hosts' APIs lack:
 * reading any number of files in one request, exactly as they are committed, and
 * moving a branch only if nobody else has. An archive would leave out or rewrite
 * files as `.gitattributes` says, and the Git libraries for Node cannot fetch part
 * of a commit. See gitprotocol-v2(5) and gitprotocol-pack(5).
 */
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded } from '../../../model/errors';
import {
  GitHostError,
  MAX_REPLY_BYTES,
  unlessRefused,
  type Transport,
} from '../Transport';
import { emptyPack, formatOf, readPack, type GitObject } from './pack';
import { DELIMITER, FLUSH, linesIn, packet, packetsIn } from './packets';

const BANDS = { pack: 1, error: 3 };

export class GitRemote {
  #fetches = false;

  constructor(
    private readonly repository: string,
    private readonly login: () => Promise<string | undefined>,
    private readonly transport: Transport,
  ) {}

  /** Whether the host lets the portal fetch part of a commit. Its admins can switch that off. Only a yes is remembered. */
  async canFetch(): Promise<boolean> {
    if (this.#fetches) return true;
    const reply = await unlessRefused(
      this.#send('info/refs?service=git-upload-pack'),
    );
    const features = linesIn(reply ?? Buffer.alloc(0))
      .find(line => line.startsWith('fetch='))
      ?.split(/[= ]/);
    this.#fetches = ['shallow', 'filter'].every(name =>
      features?.includes(name),
    );
    return this.#fetches;
  }

  /** A commit and its trees, without its files or its history. */
  fetchTrees(commit: string): Promise<Map<string, GitObject>> {
    return this.#fetch([commit], ['deepen 1', 'filter blob:none']);
  }

  fetchBlobs(ids: string[]): Promise<Map<string, GitObject>> {
    return this.#fetch(ids, []);
  }

  /** The host must have the commit `to` already. */
  async moveBranch(
    name: string,
    { from, to }: { from: string; to?: string },
  ): Promise<void> {
    const format = formatOf(from);
    const ref = `refs/heads/${name}`;
    const wishes = `report-status${format === 'sha1' ? '' : ` object-format=${format}`}`;
    const command = `${from} ${to ?? '0'.repeat(from.length)} ${ref}\0 ${wishes}`;
    const report = linesIn(
      await this.#send(
        'git-receive-pack',
        Buffer.concat([
          Buffer.from(packet(command) + FLUSH),
          ...(to ? [emptyPack(format)] : []),
        ]),
      ),
    );
    if (report.includes(`ok ${ref}`)) return;
    const reason = report.at(-1)?.replace(`ng ${ref} `, '').slice(0, 300);
    throw coded(
      GitHostError,
      refusal('push-refused', {
        branch: name,
        repository: this.repository,
        reason: reason ?? refusal('no-reason-given'),
      }),
      409,
    );
  }

  async #fetch(ids: string[], limits: string[]) {
    const format = formatOf(ids[0]);
    const request = [
      packet('command=fetch'),
      format === 'sha1' ? '' : packet(`object-format=${format}`),
      DELIMITER,
      ...[...ids.map(id => `want ${id}`), ...limits, 'no-progress', 'done'].map(
        packet,
      ),
      FLUSH,
    ].join('');
    const payloads = packetsIn(
      await this.#send('git-upload-pack', Buffer.from(request)),
    );
    const pack = payloads.filter(([band]) => band === BANDS.pack);
    const complaint = payloads.find(
      payload =>
        payload[0] === BANDS.error ||
        payload.toString('latin1', 0, 4) === 'ERR ',
    );
    if (complaint || !pack.length) {
      const reason = complaint
        ?.toString()
        .replace(/\p{Cc}/gu, '')
        .slice(0, 300);
      throw coded(
        GitHostError,
        refusal('fetch-refused', {
          repository: this.repository,
          reason: reason ?? refusal('no-reason-given'),
        }),
      );
    }
    let room = MAX_REPLY_BYTES;
    return readPack(
      Buffer.concat(pack.map(payload => payload.subarray(1))),
      format,
      size => {
        room -= size;
        if (room < 0) throw this.transport.tooLarge();
      },
    );
  }

  async #send(path: string, body?: Buffer<ArrayBuffer>): Promise<Buffer> {
    const login = await this.login();
    const response = await this.transport.fetch(
      `${this.repository}.git/${path}`,
      {
        method: body ? 'POST' : 'GET',
        body,
        headers: {
          ...(login && {
            authorization: `Basic ${Buffer.from(login).toString('base64')}`,
          }),
          ...(body && { 'content-type': `application/x-${path}-request` }),
          // Pushing has no second version.
          ...(path.endsWith('upload-pack') && { 'git-protocol': 'version=2' }),
          'user-agent': 'git/crossplane-portal',
        },
      },
    );
    return Buffer.from(await response.arrayBuffer());
  }
}
