import { createServer } from 'node:https';
import { json } from 'node:stream/consumers';
import type { TLSSocket } from 'node:tls';
import type { CredentialProvider } from '@crossplane-portal/plugin-crossplane-portal-node';
import { generate } from 'selfsigned';
import { ApiServerConnection } from '../ApiServerConnection';
import type { ConnectionSettings } from '../ConnectionSettings';
import { afterTest, LOOPBACK, REMOTE, serve } from './loopback';

export function certificateOf(name: string): { cert: string; key: string } {
  const altNames = [
    { type: 7, ip: LOOPBACK },
    { type: 2, value: REMOTE },
  ];
  const made = generate([{ name: 'commonName', value: name }], {
    keySize: 2048,
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames }],
  });
  return { cert: made.cert, key: made.private };
}

const serving = certificateOf('server');

/** In place of an API server, it answers with the credential that it was shown. */
export class EchoServer {
  port = 0;
  readonly caData = Buffer.from(serving.cert).toString('base64');
  /** Tokens that get a 401. */
  readonly revoked = new Set<string | undefined>();

  get url(): string {
    return `https://${LOOPBACK}:${this.port}`;
  }

  async start(): Promise<this> {
    const options = {
      ...serving,
      requestCert: true,
      rejectUnauthorized: false,
    };
    this.port = await serve(
      createServer(options, ({ headers, socket }, reply) => {
        const token = headers.authorization?.replace('Bearer ', '');
        const { subject } = (socket as TLSSocket).getPeerCertificate();
        reply
          .writeHead(this.revoked.has(token) ? 401 : 200)
          .end(JSON.stringify({ token, certificate: subject?.CN }));
      }),
    );
    return this;
  }

  /** A kubeconfig for it. */
  kubeconfig(user: object, cluster: object = {}): string {
    const { url: server, caData } = this;
    const keys = { server, 'certificate-authority-data': caData, ...cluster };
    return JSON.stringify({
      'current-context': 'a',
      contexts: [{ name: 'a', context: { cluster: 'a', user: 'a' } }],
      clusters: [{ name: 'a', cluster: keys }],
      users: [{ name: 'a', user }],
    });
  }
}

export function connect(
  settings: Partial<ConnectionSettings>,
  provider?: CredentialProvider,
) {
  const connection = new ApiServerConnection(
    {
      name: 'a',
      requestTimeoutSeconds: 30,
      watchSilenceSeconds: 150,
      ...settings,
    },
    provider,
  );
  afterTest(() => connection.close());
  const shown = async () =>
    (await json(await connection.open({ path: '/' }))) as {
      token?: string;
      certificate?: string;
    };
  return { connection, shown };
}

export async function until(holds: () => boolean | Promise<boolean>) {
  for (let tries = 0; !(await holds()); tries++) {
    if (tries > 3000) throw new Error(`It never held that ${holds}`);
    await new Promise(done => setTimeout(done, 10));
  }
}
