import { plainValuesOf } from './plainValues';

const encoded = values =>
  Object.fromEntries(
    Object.entries(values).map(([key, value]) => [
      key,
      Buffer.from(value).toString('base64'),
    ]),
  );

describe('plainValuesOf', () => {
  it('gives only the declared keys', () => {
    const data = encoded({ endpoint: 'db.local', port: '5432', user: 'app' });
    expect(plainValuesOf(data, ['endpoint', 'port', 'absent'])).toEqual({
      endpoint: 'db.local',
      port: '5432',
    });
  });

  it.each([
    ['a key that is named like a password', { password: 'hunter22' }],
    [
      'a value that holds the password',
      { dsn: 'pw=hunter22', token: 'hunter22' },
    ],
    ['a URL with a login', { uri: 'postgres://app:p%40ss@db/orders' }],
    ['a URL with a token', { uri: 'https://t0ken@host' }],
    ['a URL with a slash in its password', { uri: 'postgres://u:ab/cd@h' }],
    ['a connection string', { dsn: 'Server=h;Password=x' }],
    ['the password, percent-encoded', { uri: 'db/p%40ss', password: 'p@ss' }],
    ['a file', { config: 'x'.repeat(1025) }],
    ['bytes that are no text', { blob: Buffer.from([0xff, 0xfe]) }],
  ])('withholds %s although it is declared', (_, values) => {
    const data = encoded({ ...values, port: '5432' });
    expect(plainValuesOf(data, Object.keys(data))).toEqual({ port: '5432' });
  });
});
