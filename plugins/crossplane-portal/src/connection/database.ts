/*
 * Makes a connection URL or a `psql` line from a Secret's values, going by the key names that
 * providers commonly use. Where the values do not look like a login, there is none.
 */

import { shellQuote } from './environment';

const engines = [
  { scheme: 'mysql', named: /mysql|maria/i, port: '3306' },
  { scheme: 'mongodb', named: /mongo|docdb/i, port: '27017' },
  { scheme: 'redis', named: /redis|valkey/i, port: '6379' },
  { scheme: 'sqlserver', named: /mssql|sqlserver/i, port: '1433' },
  { scheme: 'amqp', named: /rabbit|amqp/i, port: '5672' },
  { scheme: 'postgresql', named: /postgres|cnpg/i, port: '5432' },
] as const;

const conventionalKeys = {
  host: ['host', 'hostname', 'address', 'endpoint'],
  port: ['port'],
  user: ['username', 'user'],
  password: ['password', 'attribute.password'],
  database: ['database', 'dbname'],
  sslmode: ['sslmode'],
};

type Values = Record<string, string>;

function conventionalValue(
  values: Values,
  part: keyof typeof conventionalKeys,
) {
  return conventionalKeys[part].map(key => values[key]).find(Boolean);
}

/**
 * No Secret says what it is for. This goes by `hint` (the resource's kind and
 * engine), then by the port, and takes any other database for PostgreSQL.
 */
export function schemeOf(values: Values, hint: string): string | undefined {
  if (
    !conventionalValue(values, 'host') ||
    !conventionalValue(values, 'password')
  )
    return undefined;
  const engine =
    engines.find(({ named }) => named.test(hint)) ??
    engines.find(({ port }) => port === conventionalValue(values, 'port'));
  const isDatabase =
    conventionalValue(values, 'database') ||
    /sql|database|rds|(^|\W)db/i.test(hint);
  return engine?.scheme ?? (isDatabase ? 'postgresql' : undefined);
}

/** Unlike `encodeURIComponent`, leaves nothing that a shell or a quoted string would mind. */
function encode(text = ''): string {
  return encodeURIComponent(text).replace(
    /[!'()*]/g,
    char => `%${char.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

function authority(values: Values): string {
  const endpoint = conventionalValue(values, 'host') ?? '';
  // Some providers write `host:port` as the endpoint.
  const [, name = endpoint, ownPort] =
    /^(\[.*\]|[^:]*):(\d+)$/.exec(endpoint) ?? [];
  const ipv6 = /^\[?([\da-f.]*:[\da-f:.]*)\]?$/i.exec(name)?.[1];
  const host = ipv6 ? `[${ipv6}]` : encode(name);
  const port = ownPort ?? conventionalValue(values, 'port');
  return port ? `${host}:${encode(port)}` : host;
}

function url(scheme: string, values: Values, password?: string): string {
  const login =
    encode(conventionalValue(values, 'user')) +
    (password ? `:${encode(password)}` : '');
  const database = conventionalValue(values, 'database');
  const sslmode = conventionalValue(values, 'sslmode');
  return [
    `${scheme}://`,
    login && `${login}@`,
    authority(values),
    database && `/${encode(database)}`,
    sslmode && `?sslmode=${encode(sslmode)}`,
  ].join('');
}

export function connectionUrl(
  values: Values,
  hint: string,
): string | undefined {
  const scheme = schemeOf(values, hint);
  return scheme && url(scheme, values, conventionalValue(values, 'password'));
}

/** The password goes in the environment, where other users of the machine cannot list it. */
export function psqlLine(values: Values, hint: string): string | undefined {
  if (schemeOf(values, hint) !== 'postgresql') return undefined;
  const password = shellQuote(conventionalValue(values, 'password') ?? '');
  return `PGPASSWORD=${password} psql ${shellQuote(url('postgresql', values))}`;
}
