import { createParser } from 'eventsource-parser';
import {
  STREAM_KEEP_ALIVE_MS,
  streamEvent,
  type StreamEvent,
  type StreamQuery,
} from '../wire';
import { send, type PortalClientOptions } from './transport';

/** @public */
export interface StreamOptions {
  query?: StreamQuery;
  signal: AbortSignal;
  /** Reading waits for a returned promise. */
  onEvent: (event: StreamEvent) => void | Promise<void>;
  /** Called for each connection, before its first event. */
  onOpen?: () => void | Promise<void>;
}

/** @public */
export interface FollowOptions extends StreamOptions {
  /** Called when a connection fails, before the next attempt. */
  onError?: (error: unknown) => void;
}

const knownEvents = new Set<string | undefined>(
  streamEvent.options.map(option => option.shape.event.value),
);

export async function readStream(
  client: PortalClientOptions,
  { query, signal, onEvent, onOpen }: StreamOptions,
): Promise<void> {
  if (signal.aborted) return;
  const connection = new AbortController();
  const close = () => connection.abort();
  signal.addEventListener('abort', close);

  async function unlessSilent<T>(pending: Promise<T>): Promise<T> {
    const timer = setTimeout(
      () => connection.abort(new Error('The stream went silent')),
      3 * STREAM_KEEP_ALIVE_MS,
    );
    return pending.finally(() => clearTimeout(timer));
  }

  const events: StreamEvent[] = [];
  const parser = createParser({
    onEvent({ event, data }) {
      // A newer backend may send events that this client does not know.
      if (knownEvents.has(event))
        events.push(streamEvent.parse({ event, data: JSON.parse(data) }));
    },
  });

  try {
    const response = await unlessSilent(
      send(client, {
        method: 'GET',
        path: '/stream',
        query,
        signal: connection.signal,
      }),
    );
    if (!response.body) throw new Error('The stream has no body');
    await onOpen?.();
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    for (;;) {
      const { done, value } = await unlessSilent(reader.read());
      if (done) return;
      parser.feed(decoder.decode(value, { stream: true }));
      for (const event of events.splice(0)) {
        if (signal.aborted) return;
        await onEvent(event);
      }
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}

function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise(resolve => {
    const timer = setTimeout(done, ms);
    function done() {
      clearTimeout(timer);
      signal.removeEventListener('abort', done);
      resolve();
    }
    signal.addEventListener('abort', done);
  });
}

export async function followStream(
  client: PortalClientOptions,
  options: FollowOptions,
): Promise<void> {
  let delay = 500;
  while (!options.signal.aborted) {
    const started = Date.now();
    await readStream(client, options).catch(error => options.onError?.(error));
    // Only a connection that lasted resets the delay, so one that fails on its first event cannot spin.
    delay = Date.now() - started > 10_000 ? 500 : Math.min(delay * 2, 10_000);
    if (!options.signal.aborted)
      await sleep(delay * (0.5 + Math.random() / 2), options.signal);
  }
}
