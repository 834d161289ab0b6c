import { z } from 'zod';
import { offeringAddress, resourceAddress } from './address';
import { clusterStatus } from './clusters';
import { offeringSummary } from './offerings';
import { resourceFilter, resourceSummary } from './resources';
import type { Endpoint } from './endpoints';

/** The server sends a comment this often, so a longer silence means a dead connection. */
export const STREAM_KEEP_ALIVE_MS = 15_000;

export const streamQuery = resourceFilter.extend({
  /** Resource keys, each `cluster/offering/namespace/name`, to follow in depth. */
  detail: z.union([z.string(), z.array(z.string()).max(10)]).optional(),
  /** False skips the opening `upsert`s and all `synced`s, for clients that page through `/resources`. */
  snapshot: z.stringbool().optional(),
  /** True adds `previous` to `upsert` and `remove`, for clients that hold only some pages of a list. */
  previous: z.stringbool().optional(),
});
export type StreamQuery = z.infer<typeof streamQuery>;

function event<Name extends string, Data extends z.ZodType>(
  name: Name,
  data: Data,
) {
  return z.object({ event: z.literal(name), data });
}

/** The resource as it was before. Absent if it is new to this stream's filter. */
const previous = resourceSummary.optional();

export const streamEvent = z.discriminatedUnion('event', [
  event('upsert', resourceSummary.extend({ previous })),
  /** The resource is gone, or no longer matches, or is no longer the caller's to see. */
  event(
    'remove',
    resourceAddress.extend({
      uid: z.string(),
      entityRef: z.string(),
      previous,
    }),
  ),
  /** Every matching resource of this offering has been sent on this connection. */
  event('synced', offeringAddress),
  event('cluster', clusterStatus),
  /** Without `summary`, the offering is gone. */
  event(
    'offering',
    offeringAddress.extend({
      summary: offeringSummary.optional(),
      /** Set in place of `summary` where it still exists with its resources, and is no longer published to the caller. */
      withheld: z.boolean().optional(),
    }),
  ),
  /** Something under a followed resource changed; read that part again. */
  event(
    'detail',
    resourceAddress.extend({ part: z.enum(['tree', 'connection']) }),
  ),
]);
/** @public */
export type StreamEvent = z.infer<typeof streamEvent>;

/** The stream's route. It is no row of the endpoint table, since it has a handler and a client of its own. */
export const streamEndpoint: Endpoint = {
  method: 'GET',
  path: '/stream',
  summary: 'Follow changes as server-sent events',
  query: streamQuery,
  response: streamEvent,
  mediaType: 'text/event-stream',
};
