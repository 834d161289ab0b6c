import { expiryNoticeOf } from './ExpiryNotifier';

const now = Date.parse('2030-01-31T12:00:00Z');
const summary = {
  cluster: 'c',
  namespace: 'n',
  name: 'db',
  kind: 'Db',
  health: 'ready',
};

describe('expiryNoticeOf', () => {
  it.each([
    [undefined, undefined],
    ['2030-02-08', undefined],
    ['2030-02-07', 'Db db expires on 2030-02-07'],
    ['2030-01-31T12:00:00Z', 'Db db has expired'],
  ])('for %s is %s', (expiresAt, title) => {
    expect(expiryNoticeOf({ ...summary, expiresAt }, now, 7)?.title).toBe(
      title,
    );
  });
});
