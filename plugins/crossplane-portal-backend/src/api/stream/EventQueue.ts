import type { Writable } from 'node:stream';
import {
  STREAM_KEEP_ALIVE_MS,
  type StreamEvent,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** A client that takes nothing for this long is dropped; it catches up when it reconnects. */
const STALL_MS = 30_000;

// Many streams send the same summary, which is then serialised once.
const encoded = new WeakMap<object, string>();

function frameOf({ event, data }: StreamEvent): string {
  const json = encoded.get(data) ?? JSON.stringify(data);
  encoded.set(data, json);
  return `event: ${event}\ndata: ${json}\n\n`;
}

/** Writes server-sent events. While the client is behind, only the latest event about each thing is kept. */
export class EventQueue {
  readonly #waiting = new Map<string, StreamEvent>();
  #stall?: NodeJS.Timeout;

  constructor(private readonly output: Writable) {
    const keepAlive = setInterval(
      () => this.#stall ?? this.#write(':\n\n'),
      STREAM_KEEP_ALIVE_MS,
    );
    output.on('drain', () => {
      clearTimeout(this.#stall);
      this.#stall = undefined;
      this.#flush();
    });
    output.on('close', () => {
      clearInterval(keepAlive);
      clearTimeout(this.#stall);
      this.#waiting.clear();
    });
  }

  /** An event replaces a waiting one with the same key, and takes its place in the order. */
  push(key: string, event: StreamEvent): void {
    this.#waiting.set(key, event);
    this.#flush();
  }

  /** The event with this key that has yet to be written. */
  waiting(key: string): StreamEvent | undefined {
    return this.#waiting.get(key);
  }

  #flush(): void {
    if (this.#stall) return;
    for (const [key, event] of this.#waiting) {
      this.#waiting.delete(key);
      if (!this.#write(frameOf(event))) return;
    }
  }

  #write(text: string): boolean {
    if (
      this.output.writableEnded ||
      this.output.destroyed ||
      this.output.write(text)
    )
      return true;
    this.#stall = setTimeout(() => this.output.destroy(), STALL_MS);
    return false;
  }
}
