import { createRequire } from 'node:module';
import { AddressInfo } from 'node:net';
import { BackendFeature } from '@backstage/backend-plugin-api';
import { startTestBackend } from '@backstage/backend-test-utils';

const LOOPBACK = '127.0.0.1';

// They may have a version of backend-defaults to themselves.
const requireAsTestUtils = createRequire(
  require.resolve('@backstage/backend-test-utils'),
);

// startTestBackend listens on every interface. It has no option for the host and fails with another
// root router, so the one place to say otherwise is the function with which it makes its server.
const rootHttpRouter: typeof import('@backstage/backend-defaults/rootHttpRouter') =
  requireAsTestUtils('@backstage/backend-defaults/rootHttpRouter');
const { createHttpServer } = rootHttpRouter;
rootHttpRouter.createHttpServer = (listener, options, deps) =>
  createHttpServer(
    listener,
    { ...options, listen: { ...options.listen, host: LOOPBACK } },
    deps,
  );

/** `startTestBackend`, out of the reach of other machines, since it believes any token. */
export async function startOnLoopback(features: BackendFeature[]) {
  const backend = await startTestBackend({ features });
  const stop = async () => {
    // The server would wait for a reply that a test has left unread.
    backend.server.closeAllConnections();
    await backend.stop();
  };
  const { address, port } = backend.server.address() as AddressInfo;
  if (address !== LOOPBACK) {
    await stop();
    throw new Error(`The test backend listened on ${address}, not on loopback`);
  }
  return { url: `http://${address}:${port}`, stop };
}
