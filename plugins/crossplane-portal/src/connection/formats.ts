import type { ResourceDetail } from '@crossplane-portal/plugin-crossplane-portal-common';
import { connectionUrl, psqlLine } from './database';
import { dotenvFile, shellExports, type Rendered } from './environment';

export const MASK = '••••••••';

export type TextFormat = 'url' | 'psql' | 'dotenv' | 'shell';
export const textFormats: TextFormat[] = ['url', 'psql', 'dotenv', 'shell'];

type ConnectedResource = Pick<
  ResourceDetail,
  'name' | 'kind' | 'offering' | 'spec'
>;

/** Nothing, where the format does not fit these values. */
export function renderFormat(
  format: TextFormat,
  resource: ConnectedResource,
  values: Record<string, string>,
): Rendered | undefined {
  if (format === 'dotenv') return dotenvFile(resource.name, values);
  if (format === 'shell') return shellExports(resource.name, values);
  const hint = `${resource.kind} ${resource.offering} ${JSON.stringify(resource.spec.engine ?? '')}`;
  const text = (format === 'url' ? connectionUrl : psqlLine)(values, hint);
  return text ? { text } : undefined;
}

/** The shape of a format, from the keys alone. */
export function renderMasked(
  format: TextFormat,
  resource: ConnectedResource,
  keys: string[],
): string | undefined {
  const values = Object.fromEntries(keys.map(key => [key, MASK]));
  return renderFormat(format, resource, values)
    ?.text.split(encodeURIComponent(MASK))
    .join(MASK);
}
