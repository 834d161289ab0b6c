import { execFileSync } from 'node:child_process';
import { parseEnv } from 'node:util';
import { variablesOf } from './environment';
import { renderFormat, renderMasked } from './formats';

const db = {
  name: 'orders',
  kind: 'DbInstance',
  offering: 'dbinstances.database.example.org',
  spec: {},
};
const login = {
  endpoint: 'db.example.org',
  port: '5432',
  username: 'app',
  password: 'pw',
  database: 'orders',
};

const pieces = [
  '@',
  ':',
  "'",
  '"',
  '`',
  '$HOME',
  '$(false)',
  '\n',
  '\\',
  '\\n',
  '#',
  ' ',
  'é',
  '%41',
];
const awkward = pieces.flatMap(a =>
  pieces.flatMap(b => [`${a}${b}`, `x${a}y${b}z`]),
);

function sourced(scripts) {
  const script = scripts
    .map(text => `${text}\nprintf '%s\\0' "$ORDERS_PASSWORD"`)
    .join('\n');
  return execFileSync('sh', ['-c', script], { encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);
}

describe('a password with awkward characters', () => {
  it('comes back from the URL', () => {
    const read = password =>
      new URL(
        renderFormat('url', db, { ...login, password }).text.replace(
          'postgresql',
          'http',
        ),
      );
    expect(
      awkward.map(password => decodeURIComponent(read(password).password)),
    ).toEqual(awkward);
  });

  it('comes back from a shell', () => {
    expect(
      sourced(
        awkward.map(password => renderFormat('shell', db, { password }).text),
      ),
    ).toEqual(awkward);
  });

  const files = awkward.map(password => ({
    password,
    ...renderFormat('dotenv', db, { password, port: '1' }),
  }));
  const written = files.filter(file => !file.leftOut.length);

  it('comes back from a dotenv parser', () => {
    expect(written.map(file => ({ ...parseEnv(file.text) }))).toEqual(
      written.map(({ password }) => ({
        ORDERS_PASSWORD: password,
        ORDERS_PORT: '1',
      })),
    );
  });

  it('is left out of .env only for a backslash at its end that no quote can follow', () => {
    expect(
      files.filter(
        file => file.leftOut.length && !file.password.endsWith('\\'),
      ),
    ).toEqual([]);
  });

  it('comes back from a sourced .env, unless the file says not to source it', () => {
    const portable = written.filter(
      file => !file.text.includes('Do not source'),
    );
    expect(portable.length).toBeGreaterThan(written.length * 0.8);
    expect(sourced(portable.map(file => file.text))).toEqual(
      portable.map(file => file.password),
    );
  });

  it('is named rather than mangled where .env has no quote for it', () => {
    const file = renderFormat('dotenv', db, { password: `'"\`` });
    expect(file.leftOut).toEqual(['password']);
    expect({ ...parseEnv(file.text) }).toEqual({});
  });
});

it.each([
  [{}, 'postgresql://app:pw@db.example.org:5432/orders'],
  [
    { endpoint: 'db.example.org:6432' },
    'postgresql://app:pw@db.example.org:6432/orders',
  ],
  [{ endpoint: '::1' }, 'postgresql://app:pw@[::1]:5432/orders'],
  [{ endpoint: '[::1]:6432' }, 'postgresql://app:pw@[::1]:6432/orders'],
  [
    { database: 'a/b?host=x' },
    'postgresql://app:pw@db.example.org:5432/a%2Fb%3Fhost%3Dx',
  ],
  [
    { sslmode: 'require' },
    'postgresql://app:pw@db.example.org:5432/orders?sslmode=require',
  ],
  [{ port: '3306' }, 'mysql://app:pw@db.example.org:3306/orders'],
])('builds the URL for %j', (change, url) => {
  expect(renderFormat('url', db, { ...login, ...change }).text).toBe(url);
});

it("reads CloudNativePG's keys", () => {
  expect(
    renderFormat('psql', db, {
      host: 'pg-rw',
      port: '5432',
      user: 'app',
      password: 'pw',
      dbname: 'app',
    }).text,
  ).toBe("PGPASSWORD='pw' psql 'postgresql://app@pg-rw:5432/app'");
});

it('offers psql only for what may be PostgreSQL', () => {
  const keys = { keys: Object.keys(login) };
  expect(renderMasked('psql', db, keys)).toContain(
    "PGPASSWORD='••••••••' psql 'postgresql://••••••••@",
  );
  expect(
    renderMasked('psql', { ...db, spec: { engine: 'mysql' } }, keys),
  ).toBeUndefined();
  expect(renderMasked('psql', db, { keys: ['token'] })).toBeUndefined();
});

it('hides only what is not plain', () => {
  const secret = {
    keys: ['host', 'password', 'database'],
    plain: { host: 'pg-rw', database: 'app' },
  };
  expect(renderMasked('url', db, secret)).toBe(
    'postgresql://:••••••••@pg-rw/app',
  );
});

it("adds a database's URL to the variables, under any prefix", () => {
  const values = { host: 'pg-rw', password: 'p w', database: 'app' };
  expect(renderFormat('shell', db, values, '').text.split('\n')).toEqual([
    "export DATABASE='app'",
    "export HOST='pg-rw'",
    "export PASSWORD='p w'",
    "export DATABASE_URL='postgresql://:p%20w@pg-rw/app'",
    '',
  ]);
  const own = { ...values, url: 'its own' };
  expect(
    renderFormat('dotenv', db, own, 'database').text.match(
      /^DATABASE_URL=.*/gm,
    ),
  ).toEqual(["DATABASE_URL='its own'"]);
  expect(
    renderFormat('dotenv', { ...db, kind: 'Redis' }, values).text,
  ).not.toContain('DATABASE_URL');
});

it('gives each key a valid variable of its own', () => {
  expect(
    variablesOf('1st-db', ['a.b', 'a-b', 'clientId']).map(
      ({ variable }) => variable,
    ),
  ).toEqual(['_1ST_DB_A_B', '_1ST_DB_A_B_2', '_1ST_DB_CLIENT_ID']);
});
