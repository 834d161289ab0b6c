/*
 * List, then watch, for ever. A listing counts only once it is complete, and a
 * failure is reported but never empties what was seen.
 */
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { toError } from '@backstage/errors';
import {
  valueAt,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ApiType } from '../model/kinds';
import { kubeObject, stringAt, type KubeObject } from '../model/kubeObject';
import { acceptMetadata, type KubeApi, type ListOptions } from './KubeApi';
import { hasStatus, KubeError } from './KubeError';
import { pathOf } from './paths';

export interface WatchFailure {
  /** `absent`: the cluster does not serve the kind. */
  state: 'forbidden' | 'absent' | 'failed';
  problem: string;
}

export interface WatchOptions extends ListOptions {
  api: KubeApi;
  /** Asked before each list, so that a watch follows a kind to a new version. */
  type: () => ApiType | Promise<ApiType>;
  signal: AbortSignal;
  /** Starts a listing. Nothing visited counts until it is committed. */
  onList: (type: ApiType) => {
    visit: (object: KubeObject) => void;
    commit: () => void;
  };
  onEvent: (object: KubeObject, deleted: boolean) => void;
  onFailure: (failure: WatchFailure) => void;
}

function failureOf(error: unknown): WatchFailure {
  if (hasStatus(error, 403))
    return { state: 'forbidden', problem: error.advice };
  return {
    state: hasStatus(error, 404) ? 'absent' : 'failed',
    problem: toError(error).message,
  };
}

/** The lines of a reply. A dropped connection just ends them, since the next request tells whether the server is gone. */
async function* linesOf(response: IncomingMessage): AsyncGenerator<string> {
  let rest = '';
  try {
    for await (const chunk of response.setEncoding('utf8')) {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop() ?? '';
      yield* lines;
    }
  } catch {
    return;
  }
}

/** Reads one watch connection and returns the resource version to resume from. */
async function follow(
  options: WatchOptions,
  type: ApiType,
  from: string,
): Promise<string> {
  const { api, namespace, labelSelector, fieldSelector, metadataOnly, signal } =
    options;
  const response = await api.connection.open({
    path: pathOf(type, namespace),
    query: {
      labelSelector,
      fieldSelector,
      watch: 'true',
      allowWatchBookmarks: 'true',
      resourceVersion: from,
      timeoutSeconds: String(Math.round(900 + Math.random() * 900)),
    },
    headers: metadataOnly ? acceptMetadata('PartialObjectMetadata') : undefined,
    signal,
  });
  // The server sends a bookmark about once a minute while etcd reports progress, so a long silence may be a dead
  // connection. If it was only a quiet one, resuming costs one request and no list.
  response.setTimeout(api.connection.config.watchSilenceSeconds * 1000, () =>
    response.destroy(),
  );

  let version = from;
  for await (const line of linesOf(response)) {
    if (signal.aborted) break;
    const event: JsonValue = JSON.parse(line);
    const [change, object] = [
      valueAt(event, ['type']),
      valueAt(event, ['object']),
    ];
    if (change === 'ERROR') throw new KubeError(500, object);
    if (change !== 'BOOKMARK')
      options.onEvent(kubeObject(object), change === 'DELETED');
    version = stringAt(object, 'metadata', 'resourceVersion') ?? version;
  }
  return version;
}

/** Lists and watches until aborted. After any error it lists again, so no change is missed. */
export async function listAndWatch(options: WatchOptions): Promise<void> {
  const { api, signal } = options;
  const pause = (ms: number) =>
    sleep(ms, undefined, { signal }).catch(() => {});
  let failures = 0;

  while (!signal.aborted) {
    let listedAt = Infinity;
    try {
      const type = await options.type();
      const listing = options.onList(type);
      let version = await api.list(type, options, listing.visit);
      if (signal.aborted) return;
      listing.commit();
      listedAt = Date.now();
      while (!signal.aborted) {
        const opened = Date.now();
        version = await follow(options, type, version);
        if (Date.now() - opened < 1000) await pause(250);
      }
    } catch (error) {
      if (signal.aborted) return;
      failures = Date.now() - listedAt > 30_000 ? 1 : failures + 1;
      const failure = failureOf(error);
      // An expired version or a throttled request is routine, unless it keeps happening.
      const routine =
        (hasStatus(error, 410) || hasStatus(error, 429)) && failures < 4;
      if (!routine) options.onFailure(failure);
      const backoff = Math.min(
        200 * 2 ** failures,
        failure.state === 'failed' ? 8_000 : 30_000,
      );
      const asked =
        error instanceof KubeError
          ? (error.details.retryAfterSeconds ?? 0) * 1000
          : 0;
      await pause(Math.max(asked, backoff * (0.5 + Math.random() / 2)));
    }
  }
}
