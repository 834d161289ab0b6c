/*
 * Calls an installed function as Crossplane does: over mutual TLS, with ALPN h2.
 */
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { join } from 'node:path';
import {
  checkServerIdentity,
  connect,
  createSecureContext,
  type SecureContext,
  type TLSSocket,
} from 'node:tls';
import { toError } from '@backstage/errors';
import { RendererError } from './RendererError';

export interface FunctionAccess {
  /** Holds `tls.crt`, `tls.key` and `ca.crt`. */
  certificateDir?: string;
  /** `host:port` by a function's name, in place of the address that it has inside its cluster. */
  functions: Record<string, string>;
  /** The `status.endpoint` of a function's active revision. */
  endpointOf(name: string): Promise<string | undefined>;
}

/** Takes a gRPC target such as `dns:///service.namespace:9443`, or a bare `host:port`. */
function hostAndPort(target: string) {
  const { hostname, port } = new URL(`tls://${target.replace(/^dns:\/+/, '')}`);
  return { host: hostname.replace(/^\[|]$/g, ''), port: Number(port) };
}

/** By folder. Parsing a key costs more than the handshake that uses it. */
const parsed = new Map<string, { files: Buffer; context: SecureContext }>();

/** Read for each connection, so that a renewed certificate needs no restart. */
async function readCertificate(dir: string | undefined) {
  if (!dir) throw new Error('preview.certificateDir is not set');
  const [cert, key, ca] = await Promise.all(
    ['tls.crt', 'tls.key', 'ca.crt'].map(name => readFile(join(dir, name))),
  );
  const files = Buffer.concat([cert, key, ca]);
  const known = parsed.get(dir);
  if (known?.files.equals(files)) return known.context;
  const context = createSecureContext({ cert, key, ca });
  parsed.set(dir, { files, context });
  return context;
}

function unreachableFunction(name: string, cause: unknown) {
  const { message, code, reason } = toError(cause);
  // OpenSSL's message is mostly a place in its source.
  return new RendererError(
    `The function ${name} could not be reached: ${reason || message || code}.`,
  );
}

/** Resolves once the function has sent its first bytes, since TLS 1.3 refuses a client's certificate only after the handshake. */
export async function connectToFunction(
  name: string,
  access: FunctionAccess,
  signal: AbortSignal,
): Promise<TLSSocket> {
  let socket: TLSSocket | undefined;
  try {
    const [endpoint, secureContext] = await Promise.all([
      access.endpointOf(name),
      readCertificate(access.certificateDir),
    ]);
    if (!endpoint) throw new Error('it has no active revision');
    // Its certificate names its Service, by whatever address it is reached.
    const service = hostAndPort(endpoint).host;
    socket = connect({
      ...hostAndPort(
        Object.hasOwn(access.functions, name)
          ? access.functions[name]
          : endpoint,
      ),
      secureContext,
      servername: isIP(service) ? undefined : service,
      checkServerIdentity: (_, peer) => checkServerIdentity(service, peer),
      ALPNProtocols: ['h2'],
    }).setNoDelay();
    // A gRPC server speaks first, with its HTTP/2 settings.
    await once(socket, 'readable', { signal });
    if (!socket.readableLength) throw new Error('it closed the connection');
    return socket;
  } catch (error) {
    socket?.destroy();
    throw unreachableFunction(
      name,
      signal.aborted ? new Error('no answer') : error,
    );
  }
}
