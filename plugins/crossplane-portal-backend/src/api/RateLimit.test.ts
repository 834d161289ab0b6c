import { RateLimit } from './RateLimit';

describe('RateLimit', () => {
  it('counts each caller over a sliding minute, and not the refused calls', () => {
    const limit = new RateLimit(2, 'reveals');
    limit.take('a', 0);
    limit.take('a', 30_000);

    expect(() => limit.take('a', 45_000)).toThrow(
      'You have reached the limit of 2 reveals a minute. Try again in 15 s.',
    );
    expect(() => limit.take('b', 45_000)).not.toThrow();
    expect(() => limit.take('a', 60_000)).not.toThrow();
    expect(() => limit.take('a', 60_001)).toThrow(
      expect.objectContaining({ status: 429, retryAfterSeconds: 30 }),
    );
  });
});
