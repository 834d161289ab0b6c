import { refTo, SECRET } from 'sandbox';
import { Exchange } from '../faults/FaultProxy';
import { expect, plantedPassword } from '../harness';
import { addressIn, test } from './fixtures';

const isWrite = ({ method, url }: Exchange) =>
  method !== 'GET' && !url.searchParams.has('dryRun');

function request({ offer, replicas }, namespace?) {
  const params = addressIn(offer, namespace);
  const value = plantedPassword('input');
  return {
    params,
    client: replicas[0].as('team-a-dev'),
    ref: refTo(offer.type, params.name, params.namespace),
    secret: refTo(SECRET, `${params.name}-license-secret-name`, 'team-a'),
    body: {
      ...params,
      spec: {},
      requestId: 'once',
      secretInputs: [{ path: ['spec', 'licenseSecretName'], value }],
    },
  };
}

const unconfirmed = (message: RegExp) => ({
  status: 503,
  name: 'UnconfirmedError',
  message: expect.stringMatching(message),
});

export function lostReplyTests() {
  test('a create whose replies are lost finds out that it worked', async ({
    pair,
    cluster,
  }) => {
    const { client, body, ref, secret } = request(pair);
    pair.proxy.tamper = exchange => isWrite(exchange) && exchange.dropReply();
    const { uid } = await client.createResource({ body });
    expect((await cluster.get(ref)).metadata.uid).toBe(uid);
    expect((await cluster.get(secret)).metadata.ownerReferences).toMatchObject([
      { uid },
    ]);
  });

  for (const [stage, lost, message] of [
    ['resource', /widgets$/, /may have been created/],
    ['Secret', /secrets$/, /was created, but may lack the Secrets/],
  ] as const) {
    test(`a create that cannot find out about its ${stage} says so, and a repeat finishes it`, async ({
      pair,
      cluster,
    }) => {
      const { client, body, ref, secret } = request(pair);
      let away = false;
      pair.proxy.tamper = exchange => {
        if (away) exchange.refuse(503, 'ServiceUnavailable');
        else if (isWrite(exchange) && lost.test(exchange.url.pathname)) {
          exchange.dropReply();
          away = true;
        }
      };
      await expect(client.createResource({ body })).rejects.toMatchObject(
        unconfirmed(message),
      );
      const { uid } = (await cluster.get(ref)).metadata;

      pair.proxy.tamper = () => {};
      expect(await client.createResource({ body })).toMatchObject({ uid });
      expect(await cluster.find(secret)).toBeDefined();
    });
  }

  test("the server's own timeout leaves a write open, and a dry run or a read does not", async ({
    pair,
  }) => {
    const { client, params } = request(pair);
    const body = { ...params, spec: { size: 1 } };
    const timeOut = (when: (exchange: Exchange) => boolean) => {
      pair.proxy.tamper = exchange =>
        when(exchange) && exchange.refuse(504, 'Timeout');
    };
    const plain = { status: 503, name: 'ServiceUnavailableError' };

    timeOut(({ method }) => method !== 'GET');
    await expect(client.createResource({ body })).rejects.toMatchObject(
      unconfirmed(/may have been created/),
    );
    await expect(
      client.createResource({ body, query: { dryRun: true } }),
    ).rejects.toMatchObject(plain);

    timeOut(() => false);
    const { uid } = await client.createResource({ body });
    const edit = { uid, base: body.spec, spec: { size: 2 } };
    timeOut(isWrite);
    for (const write of [
      () => client.updateResource({ params, body: edit }),
      () => client.setProtection({ params, body: { enabled: true } }),
      () => client.deleteResource({ params }),
    ])
      await expect(write()).rejects.toMatchObject(
        unconfirmed(/may have been made/),
      );

    timeOut(({ url }) => url.pathname.endsWith(params.name));
    await expect(
      client.updateResource({ params, body: edit }),
    ).rejects.toMatchObject(plain);
  });

  test('a pull request that the host does not confirm may have been opened, and a repeat finds it', async ({
    pair,
  }) => {
    const { host, namespace } = pair.git;
    const { client, params } = request(pair, namespace);
    const body = { ...params, spec: {}, requestId: 'once' };
    const mine = () =>
      host.pulls.filter(({ title }) => title.includes(params.name));
    // The call that opens it fails, and so does the one that looks for it.
    const reply = { status: 502 };
    host.fault = {
      on: ({ method, url }) =>
        method === 'POST' && url.pathname.endsWith('merge_requests'),
      afterwards: true,
      get reply() {
        queueMicrotask(() => {
          host.fault = { on: () => true, reply };
        });
        return reply;
      },
    };
    await expect(client.createResource({ body })).rejects.toMatchObject(
      unconfirmed(/may have been opened/),
    );
    const { pullRequest } = await client.createResource({ body });
    expect(mine()).toEqual([host.pullAt(pullRequest.url)]);
  });
}
