import {
  PortalClient,
  ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { Fields, refTo } from 'sandbox';
import { stringify } from 'yaml';
import { expect, Portal, unique } from '../harness';
import { test as base } from '../policy/fixtures';

/** What the typed client throws for a refusal with this status and text. */
export const refused = (status: number, message: string | RegExp) => ({
  status,
  message:
    typeof message === 'string'
      ? expect.stringContaining(message)
      : expect.stringMatching(message),
});

/** The calls of a script about one resource, which need not exist. */
export function scriptFor(
  portal: Portal,
  offer: { name: string; type: { apiVersion: string; kind: string } },
  namespace = 'team-a',
  caller = 'team-a-dev',
) {
  const client = portal.as(caller);
  const name = unique('declared');
  const params = { cluster: 'local', offering: offer.name, namespace, name };
  const manifestOf = (spec: Fields, metadata: Fields = {}) => ({
    ...offer.type,
    metadata: { name, namespace, ...metadata },
    spec,
  });
  const send = (body: string | Fields, query = {}) =>
    client.applyManifest({
      params,
      query,
      body: typeof body === 'string' ? body : stringify(body),
    });
  return {
    params,
    ref: refTo(offer.type, name, namespace),
    manifestOf,
    send,
    apply: (spec: Fields, query = {}, metadata = {}) =>
      send(manifestOf(spec, metadata), query),
    wait: (query = {}, signal?: AbortSignal) =>
      client.waitForResource({ params, query, signal }),
  };
}

export const MOST_WAITS = 50;

/** One more long wait than a caller may have, each as the error that ends it. The first to end shows that the rest are under way. */
export const tooManyWaits = (
  client: PortalClient,
  params: ResourceAddress,
  signal?: AbortSignal,
) =>
  Array.from({ length: MOST_WAITS + 1 }, () =>
    client
      .waitForResource({
        params,
        query: { until: 'deleted', timeoutSeconds: 600 },
        signal,
      })
      .catch(error => error),
  );

/** `governed`, with a script about a new resource. */
export const test = base.extend({
  scripted: ({ governed }, use) =>
    use(async (...given) => {
      const all = await governed(...given);
      const { plugin, offer, namespace } = all;
      return { ...all, ...scriptFor(plugin.portal, offer, namespace) };
    }),
});
