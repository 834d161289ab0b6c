import dns from 'node:dns';
import { once } from 'node:events';
import { isIP, Socket, type AddressInfo, type Server } from 'node:net';

export const LOOPBACK = '127.0.0.1';
/** Stands for a host that is not this one. Within `loopbackOnly`, it is. */
export const REMOTE = 'kube.example.test';

const cleanUps: (() => void)[] = [];

export function afterTest(cleanUp: () => void): void {
  cleanUps.push(cleanUp);
}

/** Gives each test an empty environment, and fails one that tries to reach another machine. */
export function loopbackOnly(): void {
  const environment = process.env;
  const { lookup } = dns;
  const { connect } = Socket.prototype;
  let strays: string[];

  beforeEach(() => {
    strays = [];
    process.env = { NODE_ENV: 'test', PATH: environment.PATH };
    jest
      .spyOn(dns, 'lookup')
      .mockImplementation((_name, ...rest) => lookup(LOOPBACK, ...rest));
    jest.spyOn(Socket.prototype, 'connect').mockImplementation(function guarded(
      this: Socket,
      ...args: unknown[]
    ) {
      const [options] = args.flat() as { host?: string }[];
      const host = String(options.host);
      if (host === (isIP(host) ? LOOPBACK : REMOTE))
        return Reflect.apply(connect, this, args);
      strays.push(host);
      throw new Error(`A test may not connect to ${host}`);
    });
  });
  afterEach(() => {
    for (const cleanUp of cleanUps.splice(0)) cleanUp();
    jest.restoreAllMocks();
    process.env = environment;
    if (strays.length) throw new Error(`It tried ${strays.join(', ')}`);
  });
}

/** Returns the port. The server ends with the test. */
export async function serve(server: Server): Promise<number> {
  server.on('connection', socket => afterTest(() => socket.destroy()));
  afterTest(() => server.close());
  await once(server.listen(0, LOOPBACK), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Moves `Date.now` ahead, and leaves timers alone. */
export function skipAhead(seconds: number): void {
  const now = Date.now() + seconds * 1000;
  jest.spyOn(Date, 'now').mockReturnValue(now);
}
