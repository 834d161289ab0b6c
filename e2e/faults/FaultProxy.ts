import { readFileSync } from 'node:fs';
import { IncomingMessage, ServerResponse } from 'node:http';
import { createServer, request } from 'node:https';
import { ControlPlane, listen } from 'sandbox';

export interface Exchange {
  method: string;
  /** May be changed before it is passed on. */
  url: URL;
  /** Answers with a Kubernetes Status in place of the API server. */
  refuse(code: number, reason: string, headers?: Record<string, string>): void;
  /** Passes the request on, and keeps the reply from the client. */
  swallowReply(): void;
  /** Passes the request on, and cuts the connection in place of the reply. */
  dropReply(): void;
}

/** Stands between the portal and a real API server, and breaks what a test tells it to. */
export class FaultProxy {
  url = '';
  /** The request waits for a promise that this returns. */
  tamper: (exchange: Exchange) => unknown = () => {};
  private readonly open = new Map<ServerResponse, IncomingMessage>();
  private readonly cert: Buffer;
  private readonly server;

  constructor(
    private readonly target: Pick<ControlPlane, 'url' | 'servingCert'>,
  ) {
    this.cert = readFileSync(target.servingCert.certFile);
    this.server = createServer(
      { cert: this.cert, key: readFileSync(target.servingCert.keyFile) },
      (from, to) => this.relay(from, to),
    );
  }

  async start(): Promise<this> {
    this.url = `https://127.0.0.1:${await listen(this.server)}`;
    return this;
  }

  /** The open watches deliver nothing more, and stay open. */
  silence(): void {
    for (const [to, reply] of this.open) reply.unpipe(to);
  }

  cutConnections(): void {
    this.server.closeAllConnections();
  }

  close(): void {
    this.server.close();
    this.cutConnections();
  }

  private async relay(
    from: IncomingMessage,
    to: ServerResponse,
  ): Promise<void> {
    const url = new URL(from.url ?? '', this.target.url);
    let swallow = false;
    let drop = false;
    await this.tamper({
      method: from.method ?? 'GET',
      url,
      refuse: (code, reason, headers) =>
        to
          .writeHead(code, headers)
          .end(
            JSON.stringify({ kind: 'Status', code, reason, message: reason }),
          ),
      swallowReply: () => (swallow = true),
      dropReply: () => (drop = true),
    });
    if (to.headersSent) return;

    const { host: _, ...headers } = from.headers;
    const upstream = request(
      url,
      { method: from.method, headers, ca: this.cert },
      reply => {
        if (drop) to.destroy();
        if (swallow || drop) return;
        to.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
        reply.on('error', () => to.destroy()).pipe(to);
        this.open.set(to, reply);
      },
    );
    upstream.on('error', () => to.destroy());
    to.on('close', () => {
      this.open.delete(to);
      upstream.destroy();
    });
    from.pipe(upstream);
  }
}
