import { once } from 'node:events';
import { createServer } from 'node:http';
import { Transport } from './Transport';

let answer;
let calls;
let url;
const server = createServer((_, response) => {
  calls++;
  answer(response);
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${(server.address() as { port: number }).port}`;
});
beforeEach(() => {
  calls = 0;
});
afterAll(() => server.close().closeAllConnections());

it('sends nothing more until a rate limit has passed', async () => {
  answer = response => response.writeHead(403, { 'retry-after': '600' }).end();
  const transport = new Transport('acme/infra');
  await expect(transport.fetch(url)).rejects.toMatchObject({ status: 429 });
  await expect(transport.fetch(url)).rejects.toMatchObject({ status: 429 });
  expect(calls).toBe(1);
});

it("keeps a proxy's page out of the message", async () => {
  answer = response => response.writeHead(502).end('<html>Bad gateway</html>');
  await expect(new Transport('acme/infra').fetch(url)).rejects.toMatchObject({
    status: 503,
    message: 'The Git host answered 502 for acme/infra.',
  });
});

it('gives up on a reply that stalls', async () => {
  answer = response => response.writeHead(200).write('{');
  await expect(new Transport('acme/infra', 200).fetch(url)).rejects.toThrow(
    'no answer in 0.2 s',
  );
});
