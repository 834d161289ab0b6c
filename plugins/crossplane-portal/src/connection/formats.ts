import type {
  ConnectionSecret,
  ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { connectionUrl, psqlLine } from './database';
import { dotenvFile, shellExports, type Rendered } from './environment';

export const MASK = '••••••••';

export type TextFormat = 'url' | 'psql' | 'dotenv' | 'shell';
export const textFormats: TextFormat[] = ['url', 'psql', 'dotenv', 'shell'];

type ConnectedResource = Pick<
  ResourceDetail,
  'name' | 'kind' | 'offering' | 'spec'
>;

/** These are no databases, so their URL is not a `DATABASE_URL`. */
const OTHER_SCHEMES = /^(redis|amqp):/;

/** Nothing, where the format does not fit these values. */
export function renderFormat(
  format: TextFormat,
  resource: ConnectedResource,
  values: Record<string, string>,
  prefix = resource.name,
): Rendered | undefined {
  const hint = `${resource.kind} ${resource.offering} ${JSON.stringify(resource.spec.engine ?? '')}`;
  const text = (format === 'psql' ? psqlLine : connectionUrl)(values, hint);
  if (format === 'url' || format === 'psql') return text ? { text } : undefined;
  const url = text && !OTHER_SCHEMES.test(text) ? text : undefined;
  return (format === 'dotenv' ? dotenvFile : shellExports)(prefix, values, url);
}

/** A format with every value hidden but the plain ones. */
export function renderMasked(
  format: TextFormat,
  resource: ConnectedResource,
  { keys, plain }: Pick<ConnectionSecret, 'keys' | 'plain'>,
  prefix?: string,
): string | undefined {
  const values = {
    ...Object.fromEntries(keys.map(key => [key, MASK])),
    ...plain,
  };
  return renderFormat(format, resource, values, prefix)
    ?.text.split(encodeURIComponent(MASK))
    .join(MASK);
}
