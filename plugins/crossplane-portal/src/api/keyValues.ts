/* Each row of a list asks for its own key values, and the rows that ask together share a call. */

import {
  MAX_KEY_VALUE_RESOURCES,
  resourceKey,
  type EndpointPart,
  type PortalClient,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useQuery } from '@tanstack/react-query';
import { usePortalClient } from './hooks';
import { queryKeys } from './queryKeys';

/** A row that scrolls past within this time asks for nothing. */
const GATHERING_MS = 150;

type Reply = EndpointPart<'listKeyValues', 'response'>;

interface Batch {
  asked: Map<string, AbortSignal>;
  reply: Promise<Reply>;
}

const gathering = new WeakMap<PortalClient, Batch>();

function batchFor(client: PortalClient): Batch {
  const open = gathering.get(client);
  if (open && open.asked.size < MAX_KEY_VALUE_RESOURCES) return open;
  const asked: Batch['asked'] = new Map();
  async function send(): Promise<Reply> {
    await new Promise(resolve => setTimeout(resolve, GATHERING_MS));
    if (gathering.get(client)?.asked === asked) gathering.delete(client);
    const resource = [...asked]
      .filter(([, signal]) => !signal.aborted)
      .map(([key]) => key);
    return resource.length
      ? client.listKeyValues({ query: { resource } })
      : { items: [], unread: [] };
  }
  const batch = { asked, reply: send() };
  gathering.set(client, batch);
  return batch;
}

/** There are none where the caller may not read the resource. */
export function useKeyValues(resource: ResourceSummary) {
  const client = usePortalClient();
  const key = resourceKey(resource);
  const { uid } = resource;
  return useQuery({
    queryKey: [...queryKeys.keyValues(resource), uid],
    async queryFn({ signal }) {
      const { asked, reply } = batchFor(client);
      asked.set(key, signal);
      const { items, unread } = await reply;
      if (unread.includes(key)) throw new Error(`${key} could not be read`);
      const own = items.find(one => one.key === key && one.uid === uid);
      return own?.values ?? [];
    },
    // The stream says nothing of specs.
    refetchOnWindowFocus: true,
  });
}
