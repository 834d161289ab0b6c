import { createServer } from 'node:http';
import {
  connect as dial,
  createServer as tcpServer,
  type Socket,
} from 'node:net';
import { createMockDirectory } from '@backstage/backend-test-utils';
import { connect, EchoServer } from '../__testUtils__/EchoServer';
import {
  afterTest,
  LOOPBACK,
  loopbackOnly,
  REMOTE,
  serve,
} from '../__testUtils__/loopback';
import { KubeApi } from '../KubeApi';
import { isUnconfirmed } from '../KubeError';
import { loadCredentials } from './credentials';
import { proxyFromEnvironment } from './proxy';

describe('proxyFromEnvironment', () => {
  it.each([
    ['https://a.example.org', '', true],
    ['https://a.example.org', '*', false],
    ['https://a.example.org', 'other, Example.org', false],
    ['https://example.org', 'example.org', false],
    ['https://example.org', '.example.org', true],
    ['https://a.example.org', '*.example.org', false],
    ['https://badexample.org', 'example.org', true],
    ['https://example.org', 'example.org:443', false],
    ['https://example.org:6443', 'example.org:443', true],
    ['https://10.1.2.3:6443', '10.0.0.0/8', false],
    ['https://11.1.2.3', '10.0.0.0/8,nonsense/8,10.0.0.0/99,2.3', true],
    ['https://10.1.2.3:6443', '10.1.2.3:6443', false],
    ['https://[fd00::1]', 'fd00::/8', false],
    ['https://[fd00::1]', 'fd00:0::1', false],
    ['https://[fd00::1]:6443', '[fd00::1]:6443', false],
    ['https://localhost', '', false],
    ['https://127.0.0.2', '', false],
    ['https://[::1]', '', false],
    ['http://example.org', '', false],
  ])('for %s with NO_PROXY=%s is used: %s', (server, exempt, used) => {
    for (const env of [
      { HTTPS_PROXY: 'proxy:3128', NO_PROXY: exempt },
      { https_proxy: 'http://proxy:3128', no_proxy: exempt },
    ])
      expect(proxyFromEnvironment(server, env)?.href).toBe(
        used ? 'http://proxy:3128/' : undefined,
      );
  });
});

describe('a connection', () => {
  loopbackOnly();
  const dir = createMockDirectory();
  let server: EchoServer;
  let url: string;
  beforeEach(async () => {
    server = await new EchoServer().start();
    url = `https://${REMOTE}:${server.port}`;
  });
  const byUrl = (settings?) =>
    connect({ url, token: 't', caData: server.caData, ...settings });
  function byKubeconfig(proxy: string) {
    const cluster = { server: url, 'proxy-url': proxy };
    dir.setContent({ config: server.kubeconfig({ token: 't' }, cluster) });
    return connect({ kubeconfig: dir.resolve('config') });
  }

  function tunnel(client: Socket) {
    const upstream = dial({ host: LOOPBACK, port: server.port });
    afterTest(() => upstream.destroy());
    for (const socket of [client, upstream]) socket.on('error', () => {});
    client.pipe(upstream).pipe(client);
  }

  /** It answers with `status`, or never. */
  async function startProxy(status?: number) {
    const seen: object[] = [];
    const port = await serve(
      createServer().on('connect', ({ url: target, headers }, client) => {
        seen.push({ target, login: headers['proxy-authorization'] });
        if (status) client.write(`HTTP/1.1 ${status} X\r\n\r\n`);
        if (status === 200) tunnel(client as Socket);
      }),
    );
    return { seen, host: `${LOOPBACK}:${port}` };
  }

  it('goes through HTTPS_PROXY with its password, and keeps the tunnel', async () => {
    const { seen, host } = await startProxy(200);
    process.env.HTTPS_PROXY = `http://me:p%40ss@${host}`;
    const { shown } = byUrl();
    expect([await shown(), await shown()]).toEqual(
      Array(2).fill({ token: 't' }),
    );
    expect(seen).toEqual([
      { target: `${REMOTE}:${server.port}`, login: `Basic ${btoa('me:p@ss')}` },
    ]);
  });

  it("still checks the server's certificate", async () => {
    process.env.HTTPS_PROXY = (await startProxy(200)).host;
    await expect(byUrl({ caData: undefined }).shown()).rejects.toThrow(
      /self-signed|unable to verify/,
    );
  });

  it('goes straight to a host in NO_PROXY, unless it has a proxy-url', async () => {
    const [general, own] = [await startProxy(200), await startProxy(200)];
    Object.assign(process.env, { HTTPS_PROXY: general.host, NO_PROXY: REMOTE });
    await byUrl().shown();
    await byKubeconfig(`http://${own.host}`).shown();
    expect([general.seen.length, own.seen.length]).toEqual([0, 1]);
  });

  it("leaves the server's name to a SOCKS proxy", async () => {
    let asked = '';
    const port = await serve(
      tcpServer(client =>
        client.once('data', () => {
          client.write(Buffer.from([5, 0]));
          client.once('data', request => {
            asked = request.toString('latin1');
            client.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
            tunnel(client);
          });
        }),
      ),
    );
    const { shown } = byKubeconfig(`socks5://${LOOPBACK}:${port}`);
    expect(await shown()).toEqual({ token: 't' });
    expect(asked).toContain(REMOTE);
  });

  it.each([
    [407, 'Bad response: 407', 30],
    [undefined, 'no answer within 1 s', 1],
  ])(
    'names a proxy that answers %s, and knows that no write was sent',
    async (status, reason, requestTimeoutSeconds) => {
      const { host } = await startProxy(status);
      process.env.HTTPS_PROXY = `http://me:hunter2@${host}`;
      const error = await new KubeApi(
        byUrl({ requestTimeoutSeconds }).connection,
      )
        .send({ method: 'POST', path: '/' })
        .catch(thrown => thrown);
      expect(error.message).toContain(`${reason} (through the proxy ${host})`);
      expect(isUnconfirmed(error)).toBe(false);
    },
  );

  it('stops the start for a proxy that is no URL, without quoting it', () => {
    process.env.HTTPS_PROXY = 'ftp://me:hunter2@proxy';
    expect(byUrl).toThrow(/^HTTPS_PROXY is not an http, https or socks5 URL$/);
    expect(() => byKubeconfig('http://')).toThrow('proxy-url is not');
  });

  it("takes no proxy to the pod's own cluster", () => {
    Object.assign(process.env, {
      HTTPS_PROXY: 'proxy:3128',
      KUBERNETES_SERVICE_HOST: REMOTE,
      KUBERNETES_SERVICE_PORT: '443',
    });
    expect(
      loadCredentials({ name: 'a', inCluster: true }).proxy,
    ).toBeUndefined();
  });
});
