import type {
  BackstageCredentials,
  LoggerService,
} from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import {
  parseResourceKey,
  refusal,
  resourceKey,
  streamQuery,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Response } from 'express';
import type { Caller } from '../../access/Access';
import type { Callers } from '../../access/Callers';
import type { PortalIndex } from '../../index/PortalIndex';
import type { SecretWatches } from '../../index/SecretWatches';
import { coded, RateLimitError } from '../../model/errors';
import { followDetail } from '../../queries/followDetail';
import type { Listing } from '../../queries/listing/Listing';
import { parseInput } from '../parseInput';
import { EventQueue } from './EventQueue';
import { subscribe } from './subscription';

const RECHECK_MS = 60_000;
/** For credentials that name no expiry, such as a service's. */
const MAX_AGE_MS = 3_600_000;

function rightsOf({ claims, decisions }: Caller): string {
  // A decision also carries the random id of its request.
  return JSON.stringify([
    claims,
    Object.values(decisions).map(decision => ({ ...decision, id: undefined })),
  ]);
}

/** The open streams. Each ends when its token expires or its caller's groups or permissions change or cannot be applied; the client then reconnects. */
export class Streams {
  readonly #open = new Map<Response, string>();

  constructor(
    private readonly options: {
      index: PortalIndex;
      listing: Listing;
      secretWatches: SecretWatches;
      callers: Callers;
      perUser: number;
      logger: LoggerService;
    },
  ) {}

  async open(
    credentials: BackstageCredentials,
    rawQuery: unknown,
    response: Response,
  ): Promise<void> {
    const { callers, perUser, logger, ...sources } = this.options;
    const query = parseInput(streamQuery, rawQuery, 'query');
    const details = [query.detail ?? []].flat().map(key => {
      const address = parseResourceKey(key);
      if (!address)
        throw coded(
          InputError,
          refusal('invalid-query', {
            problems: 'detail: Expected cluster/offering/namespace/name',
          }),
        );
      return address;
    });
    const end = () => response.end();
    const access = (await callers.accessOf(credentials)).reportingFailures(
      ({ message }) => {
        if (response.writableEnded) return;
        logger.error(`Ended a stream of ${access.caller.ref}. ${message}`);
        end();
      },
    );
    const { ref, kind } = access.caller;
    if (response.destroyed) return;
    if (
      kind === 'user' &&
      [...this.#open.values()].filter(owner => owner === ref).length >= perUser
    ) {
      throw coded(
        RateLimitError,
        refusal('too-many-streams', { limit: perUser }),
        5,
      );
    }

    // Without no-transform, compression would hold events back; so would nginx, without its own header.
    response.writeHead(200, {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-cache, no-transform',
      'X-Accel-Buffering': 'no',
    });
    response.flushHeaders();
    const queue = new EventQueue(response);

    const stops = [
      subscribe(sources, access, query, queue),
      ...details.map(address =>
        followDetail(sources, access, address, part =>
          queue.push(`${part} ${resourceKey(address)}`, {
            event: 'detail',
            data: { ...address, part },
          }),
        ),
      ),
    ];

    const expiry = setTimeout(
      end,
      Math.min(
        MAX_AGE_MS,
        (credentials.expiresAt?.getTime() ?? Infinity) - Date.now(),
      ),
    );
    const recheck = setInterval(() => {
      callers
        .accessOf(credentials)
        .then(
          now => rightsOf(now.caller) === rightsOf(access.caller) || end(),
          end,
        );
    }, RECHECK_MS);
    this.#open.set(response, ref);
    response.on('close', () => {
      this.#open.delete(response);
      clearTimeout(expiry);
      clearInterval(recheck);
      for (const stop of stops) stop();
    });
  }

  get count(): number {
    return this.#open.size;
  }

  close(): void {
    for (const response of this.#open.keys()) response.destroy();
  }
}
