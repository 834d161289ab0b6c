import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { createMockDirectory } from '@backstage/backend-test-utils';
import { stringify } from 'yaml';
import {
  certificateOf,
  connect,
  EchoServer,
  until,
} from '../__testUtils__/EchoServer';
import { loopbackOnly, serve, skipAhead } from '../__testUtils__/loopback';
import { KubeApi } from '../KubeApi';
import { isUnconfirmed } from '../KubeError';

jest.setTimeout(60_000);
loopbackOnly();
const dir = createMockDirectory();
const apiVersion = 'client.authentication.k8s.io/v1';
let server: EchoServer;
beforeEach(async () => {
  dir.clear();
  server = await new EchoServer().start();
});

function connectAs(user, cluster?, settings?) {
  dir.addContent({ config: server.kubeconfig(user, cluster) });
  return connect({ kubeconfig: dir.resolve('config'), ...settings });
}

describe('an exec plugin', () => {
  /** A shell script that notes each run, and then prints the file `reply` unless told otherwise. */
  function plugin(script = 'cat reply', keys = {}) {
    dir.addContent({
      'bin/example-plugin': `#!/bin/sh\ncd "${dir.path}"\nprintenv KUBERNETES_EXEC_INFO >> runs || echo null >> runs\n${script}\n`,
    });
    const command = dir.resolve('bin/example-plugin');
    chmodSync(command, 0o755);
    return { exec: { apiVersion, command, args: null, env: null, ...keys } };
  }
  const answer = status =>
    dir.addContent({ reply: JSON.stringify({ apiVersion, status }) });
  const runs = () =>
    readFileSync(dir.resolve('runs'), 'utf8')
      .trim()
      .split('\n')
      .map(line => JSON.parse(line));
  const inAnHour = () => new Date(Date.now() + 3_600_000).toISOString();
  const together = call => Promise.all(Array.from({ length: 12 }, call));

  it('runs once for requests that come together, and again at the expiry', async () => {
    answer({ token: 'one', expirationTimestamp: inAnHour() });
    const { shown } = connectAs(plugin());
    await together(shown);
    answer({ token: 'two' });
    skipAhead(3_000);
    expect(await shown()).toEqual({ token: 'one' });
    expect(runs()).toHaveLength(1);
    skipAhead(700);
    expect(await together(shown)).toEqual(Array(12).fill({ token: 'two' }));
    expect(runs()).toHaveLength(2);
  });

  it('runs once more for all the requests that got a 401', async () => {
    answer({ token: 'one' });
    const { shown } = connectAs(plugin());
    await shown();
    answer({ token: 'two' });
    server.revoked.add('one');
    expect(await together(shown)).toEqual(Array(12).fill({ token: 'two' }));
    expect(runs()).toHaveLength(2);
  });

  it('is told of the cluster only with provideClusterInfo', async () => {
    answer({ token: 'one' });
    const extensions = [
      { name: 'other', extension: { no: true } },
      { name: 'client.authentication.k8s.io/exec', extension: { aud: 'x' } },
    ];
    for (const provideClusterInfo of [false, true])
      await connectAs(plugin(undefined, { provideClusterInfo }), {
        extensions,
      }).shown();
    const cluster = {
      server: server.url,
      'certificate-authority-data': server.caData,
      config: { aud: 'x' },
    };
    expect(runs()).toEqual(
      [{}, { cluster }].map(more => ({
        kind: 'ExecCredential',
        apiVersion,
        spec: { interactive: false, ...more },
      })),
    );
  });

  it("is found beside the kubeconfig or on the PATH, and gets its arguments and the backend's environment", async () => {
    process.env.PATH += `:${dir.resolve('bin')}`;
    process.env.INHERITED = 'c';
    const script = `echo "{\\"status\\": {\\"token\\": \\"$1$OWN$INHERITED\\"}}"`;
    const keys = { args: ['a'], env: [{ name: 'OWN', value: 'b' }] };
    for (const command of [
      './bin/example-plugin',
      'bin/example-plugin',
      'example-plugin',
    ]) {
      const { shown } = connectAs(plugin(script, { ...keys, command }));
      expect(await shown()).toEqual({ token: 'abc' });
    }
  });

  it('may give a client certificate, and then another', async () => {
    const { shown } = connectAs(plugin());
    for (const name of ['first', 'second']) {
      const { cert, key } = certificateOf(name);
      answer({
        clientCertificateData: cert,
        clientKeyData: key,
        expirationTimestamp: inAnHour(),
      });
      expect(await shown()).toEqual({ certificate: name });
      skipAhead(3_601);
    }
  });

  it('is not run where the user has a token too', async () => {
    answer({ token: 'from-plugin' });
    const { shown } = connectAs({ ...plugin(), token: 'own' });
    expect(await shown()).toEqual({ token: 'own' });
    expect(existsSync(dir.resolve('runs'))).toBe(false);
  });

  /** A plugin whose child holds a connection for as long as it lives. */
  async function hanging(settings) {
    const child = { started: false, ended: false };
    const port = await serve(
      createServer(socket => {
        child.started = true;
        socket.resume().on('close', () => (child.ended = true));
      }),
    );
    const script = `"${process.execPath}" -e "net.connect(${port}, '127.0.0.1').resume()"; true`;
    return { child, ...connectAs(plugin(script), {}, settings) };
  }

  it('is ended with its children when it hangs, and is tried again', async () => {
    const { child, shown } = await hanging({ requestTimeoutSeconds: 3 });
    await expect(shown()).rejects.toThrow(
      /exec plugin .*example-plugin gave no credential: no answer within 3 s/,
    );
    await until(() => child.ended === child.started);
    plugin();
    answer({ token: 'one' });
    expect(await shown()).toEqual({ token: 'one' });
  });

  it('is ended with its children when the backend stops', async () => {
    const { child, connection, shown } = await hanging({});
    const failure = shown().catch(error => error);
    await until(() => child.started);
    connection.close();
    expect((await failure).message).toContain('gave no credential');
    await until(() => child.ended);
  });

  const printing = status => `echo '${JSON.stringify({ apiVersion, status })}'`;
  it.each([
    [
      'echo Sign in first. >&2; exit 3',
      'it ended with status 3: Sign in first.',
    ],
    ['exit 1', 'it ended with status 1'],
    ['echo hunter2', 'its output is not JSON'],
    ['yes hunter2', 'it printed more than 1 MiB'],
    [printing(undefined), 'its output has no valid status'],
    [printing({}), 'neither a token nor a client certificate'],
    [
      printing({ token: 'hunter2', expirationTimestamp: 'soon' }),
      'no valid status.expirationTimestamp',
    ],
    [
      printing({ clientKeyData: 'hunter2' }),
      'only one of a client certificate and its key',
    ],
    [
      printing({ clientCertificateData: 'x', clientKeyData: 'hunter2' }),
      'its client certificate cannot be used',
    ],
    [
      `echo '{"apiVersion": "v0", "status": {"token": "hunter2"}}'`,
      `it answered in v0, and the kubeconfig asks for ${apiVersion}`,
    ],
  ])('is named, and its output is not, after %s', async (script, reason) => {
    const { message } = await connectAs(plugin(script))
      .shown()
      .catch(error => error);
    expect(message).toContain(
      `the exec plugin ${dir.resolve('bin/example-plugin')}`,
    );
    expect(message).toContain(reason);
    expect(message).not.toContain('hunter2');
  });

  it('gives its install hint if it is missing, and leaves no doubt that a write was not sent', async () => {
    const { connection } = connectAs(
      plugin('', { command: './absent', installHint: 'Ask IT for it.' }),
    );
    const error = await new KubeApi(connection)
      .send({ method: 'POST', path: '/' })
      .catch(thrown => thrown);
    expect(error.message).toContain('it is not installed. Ask IT for it.');
    expect(isUnconfirmed(error)).toBe(false);
  });

  it.each([
    [
      { interactiveMode: 'Always' },
      'exec.interactiveMode: The backend has no terminal',
    ],
    [{ command: undefined }, 'users[a].exec.command'],
  ])('stops the start with %j', (keys, message) => {
    expect(() => connectAs(plugin('', keys))).toThrow(message);
  });
});

describe('a tokenFile', () => {
  it('is found beside the kubeconfig, followed as it rotates, and outlasts a gap', async () => {
    dir.addContent({ token: 'one\n' });
    const { shown } = connectAs({ tokenFile: 'token', token: 'inline' });
    expect(await shown()).toEqual({ token: 'one' });
    dir.addContent({ token: 'two\n' });
    expect(await shown()).toEqual({ token: 'two' });
    dir.addContent({ token: '' });
    expect(await shown()).toEqual({ token: 'two' });
    rmSync(dir.resolve('token'));
    expect(await shown()).toEqual({ token: 'two' });
  });

  it.each(['\r\n', '\r'])(
    'is found in YAML whose lines end in %j',
    async end => {
      const yaml = stringify(
        JSON.parse(server.kubeconfig({ tokenFile: 'token' })),
      );
      dir.addContent({ token: 'one', config: yaml.replaceAll('\n', end) });
      const { shown } = connect({ kubeconfig: dir.resolve('config') });
      expect(await shown()).toEqual({ token: 'one' });
    },
  );

  it('stops the start if it is missing or empty', () => {
    const start = () => connectAs({ tokenFile: 'token' });
    expect(start).toThrow(`open '${dir.resolve('token')}'`);
    dir.addContent({ token: '\n' });
    expect(start).toThrow(`${dir.resolve('token')} is empty`);
  });
});

it('reads the kubeconfig again after a 401, and says so if it has gone', async () => {
  const { shown } = connectAs({ token: 'one' });
  server.revoked.add('one');
  rmSync(dir.resolve('config'));
  await expect(shown()).rejects.toThrow(/cannot be reached.*Cannot read/);
  dir.addContent({ config: server.kubeconfig({ token: 'two' }) });
  expect(await shown()).toEqual({ token: 'two' });
});
