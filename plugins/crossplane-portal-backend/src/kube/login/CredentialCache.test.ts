import {
  certificateOf,
  connect,
  EchoServer,
  until,
} from '../__testUtils__/EchoServer';
import { loopbackOnly, skipAhead } from '../__testUtils__/loopback';

loopbackOnly();
let server: EchoServer;
beforeEach(async () => {
  server = await new EchoServer().start();
});

function provided(settings?) {
  const getCredential = jest.fn();
  const { url, caData } = server;
  const { shown } = connect(
    { url, caData, credentialProvider: 'vault', ...settings },
    { getCredential },
  );
  return { getCredential, shown };
}
const forTenMinutes = (token: string) => ({
  token,
  expiresAt: new Date(Date.now() + 600_000),
});

describe("a provider's credential", () => {
  it('is renewed before it expires, and no request waits for that', async () => {
    const { getCredential, shown } = provided();
    getCredential.mockResolvedValueOnce(forTenMinutes('one'));
    await Promise.all([shown(), shown()]);
    skipAhead(500);
    await shown();
    expect(getCredential).toHaveBeenCalledTimes(1);

    let answer;
    getCredential.mockReturnValueOnce(new Promise(done => (answer = done)));
    skipAhead(50);
    expect([await shown(), await shown()]).toEqual(
      Array(2).fill({ token: 'one' }),
    );
    answer(forTenMinutes('two'));
    await until(async () => (await shown()).token === 'two');
    expect(getCredential).toHaveBeenCalledTimes(2);
  });

  it('serves until its expiry while renewals fail, and no longer', async () => {
    const { getCredential, shown } = provided();
    getCredential
      .mockResolvedValueOnce(forTenMinutes('one'))
      .mockRejectedValue(new Error('it is sealed'));
    await shown();
    skipAhead(550);
    expect([await shown(), await shown()]).toEqual(
      Array(2).fill({ token: 'one' }),
    );
    expect(getCredential).toHaveBeenCalledTimes(2);
    skipAhead(51);
    await expect(shown()).rejects.toThrow(
      'the credential provider vault gave no credential: it is sealed',
    );
  });

  it('is asked for again after a 401, which the provider is told', async () => {
    const { getCredential, shown } = provided();
    getCredential
      .mockResolvedValueOnce({ token: 'one' })
      .mockResolvedValueOnce({ clientCertificate: certificateOf('portal') });
    server.revoked.add('one');
    expect(await shown()).toEqual({ certificate: 'portal' });
    expect(getCredential.mock.calls.flat()).toMatchObject(
      [false, true].map(refused => ({
        cluster: 'a',
        url: server.url,
        refused,
      })),
    );
  });

  it('is given up on when it does not come', async () => {
    const { getCredential, shown } = provided({ requestTimeoutSeconds: 1 });
    getCredential.mockReturnValue(new Promise(() => {}));
    await expect(shown()).rejects.toThrow(
      'no credential: no answer within 1 s',
    );
    expect(getCredential.mock.calls[0][0].signal.aborted).toBe(true);
  });

  it.each([
    [undefined, 'its answer cannot be used'],
    [{ token: ' ' }, 'neither a token nor a client certificate'],
    [{ token: 't', expiresAt: new Date(NaN) }, 'cannot be used: expiresAt'],
  ])('is refused as %j', async (answer, message) => {
    const { getCredential, shown } = provided();
    getCredential.mockResolvedValue(answer);
    await expect(shown()).rejects.toThrow(message);
  });
});
