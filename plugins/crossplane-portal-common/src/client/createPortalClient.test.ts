/** @jest-environment node */
import { createPortalClient } from './createPortalClient';

const address = {
  cluster: 'local',
  offering: 'buckets.storage.example.org',
  namespace: 'team-a',
  name: 'files',
};

function clientOf(...replies: (() => Response)[]) {
  const fetch = jest.fn(async (_url, _init) => replies.shift()!());
  return {
    fetch,
    client: createPortalClient({
      baseUrl: () => 'http://portal/api/crossplane-portal',
      fetch,
      token: () => 't',
    }),
  };
}

function chunked(...chunks: Uint8Array[]) {
  return new Response(
    new ReadableStream({
      start(controller) {
        chunks.forEach(chunk => controller.enqueue(chunk));
        controller.close();
      },
    }),
  );
}

const synced = (offering: string) =>
  Buffer.from(
    `event: synced\ndata: ${JSON.stringify({ cluster: 'local', offering })}\n\n`,
  );

describe('createPortalClient', () => {
  it('repeats list filters and encodes their text', async () => {
    const { client, fetch } = clientOf(() =>
      Response.json({ items: [], totalItems: 0, clusters: [] }),
    );
    await client.listResources({
      query: { health: ['ready', 'failing'], q: 'a&b=c', cursor: undefined },
    });
    expect(fetch.mock.calls[0][0]).toBe(
      'http://portal/api/crossplane-portal/v1/resources?health=ready&health=failing&q=a%26b%3Dc',
    );
    expect(fetch.mock.calls[0][1].headers).toEqual({
      Authorization: 'Bearer t',
    });
  });

  it.each(['..', 'a/b', 'a%2Fb', ''])(
    'sends nothing for the name %j',
    async name => {
      const { client, fetch } = clientOf();
      await expect(
        client.getResource({ params: { ...address, name } }),
      ).rejects.toMatchObject({
        status: 400,
        message: expect.stringContaining('Invalid name'),
      });
      expect(fetch).not.toHaveBeenCalled();
    },
  );

  it.each([
    ['no-such-cluster', 'no-such-cluster'],
    ['ECONNRESET', undefined],
    [20, undefined],
  ])('reads the code %j of an error as %j', async (sent, code) => {
    const error = { name: 'Error', message: 'No', params: { cluster: 'a' } };
    const { client } = clientOf(() =>
      Response.json({ error: { ...error, code: sent } }, { status: 404 }),
    );
    await expect(client.getResource({ params: address })).rejects.toMatchObject(
      { ...error, code },
    );
  });

  it("keeps a refusal's field errors, and survives a proxy's error page", async () => {
    const fieldErrors = [{ path: ['spec', 'size'], message: 'Too large' }];
    const { client } = clientOf(
      () =>
        Response.json(
          { error: { name: 'RefusedError', message: 'No' }, fieldErrors },
          { status: 422 },
        ),
      () => new Response('<html>', { status: 502, statusText: 'Bad Gateway' }),
    );
    await expect(client.getResource({ params: address })).rejects.toMatchObject(
      { status: 422, message: 'No', fieldErrors },
    );
    await expect(client.getResource({ params: address })).rejects.toMatchObject(
      { status: 502, message: 'The portal answered 502 Bad Gateway' },
    );
  });

  it('reads events that are split inside a character, and skips those it does not know', async () => {
    const status = {
      name: 'a',
      title: 'Zürich',
      state: 'connected',
      problems: [],
    };
    const bytes = Buffer.concat([
      Buffer.from(':\n\nevent: novelty\ndata: {}\n\n'),
      Buffer.from(`event: cluster\ndata: ${JSON.stringify(status)}\n\n`),
    ]);
    const { client } = clientOf(() =>
      chunked(...[...bytes].map(byte => Uint8Array.of(byte))),
    );
    const onEvent = jest.fn();
    await client.stream({ signal: new AbortController().signal, onEvent });
    expect(onEvent.mock.calls).toEqual([[{ event: 'cluster', data: status }]]);
  });

  it('reconnects after a failure until it is aborted', async () => {
    const { client, fetch } = clientOf(
      () => new Response('', { status: 503 }),
      () => chunked(synced('a'), synced('b')),
    );
    const stop = new AbortController();
    const onError = jest.fn();
    const onEvent = jest.fn(() => stop.abort());
    await client.follow({ signal: stop.signal, onError, onEvent });
    expect(
      [fetch, onError, onEvent].map(mock => mock.mock.calls.length),
    ).toEqual([2, 1, 1]);
  });
});
