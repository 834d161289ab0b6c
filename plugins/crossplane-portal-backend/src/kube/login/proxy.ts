/*
 * Which proxy leads to an API server, by the rules of Go and so of kubectl. The libraries for
 * this, and Node itself, know no CIDR ranges, which is how clusters are listed in NO_PROXY.
 */
import { BlockList, isIP } from 'node:net';

const SCHEMES = ['http', 'https', 'socks4', 'socks4a', 'socks5', 'socks5h'];
const LOOPBACK = ['127.0.0.0/8', '::1'];

const withoutBrackets = (host: string) => host.replace(/^\[|]$/g, '');
const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

function inRange(address: string, range: string): boolean {
  const [start, bits] = range.split('/');
  const list = new BlockList();
  try {
    if (bits) list.addSubnet(start, Number(bits), familyOf(start));
    else list.addAddress(start, familyOf(start));
  } catch {
    return false;
  }
  return list.check(address, familyOf(address));
}

function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const [, name = entry, onlyPort = port] =
    /^(\[.*]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (onlyPort !== port) return false;
  if (isIP(host)) return inRange(host, withoutBrackets(name));
  const domain = name.replace(/^\*\./, '.');
  return domain.startsWith('.')
    ? host.endsWith(domain)
    : host === domain || host.endsWith(`.${domain}`);
}

/** A message does not quote the setting, which may hold a password. */
export function proxyUrl(setting: string, name: string): URL {
  const text = setting.includes('://') ? setting : `http://${setting}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname || !SCHEMES.includes(url.protocol.slice(0, -1)))
    throw new Error(`${name} is not an http, https or socks5 URL`);
  // Go leaves it to the proxy to look up the server's name, which is `socks5h` elsewhere.
  if (url.protocol === 'socks5:') url.protocol = 'socks5h:';
  return url;
}

export function proxyFromEnvironment(
  server: string,
  env: Record<string, string | undefined> = process.env,
): URL | undefined {
  const read = (name: string) => env[name] || env[name.toLowerCase()];
  // Such a server is reported by the first request.
  if (!URL.canParse(server)) return undefined;
  const { protocol, hostname, port } = new URL(server);
  const secure = protocol === 'https:';
  const variable = secure ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const setting = read(variable);
  const host = withoutBrackets(hostname);
  if (!setting || host === 'localhost') return undefined;
  const exempt = [...LOOPBACK, ...(read('NO_PROXY') ?? '').split(',')]
    .map(entry => entry.trim().toLowerCase())
    .filter(Boolean)
    .some(entry => covers(entry, host, port || (secure ? '443' : '80')));
  return exempt ? undefined : proxyUrl(setting, variable);
}
