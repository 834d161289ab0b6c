import { PortalError } from './PortalError';

/** @public */
export interface PortalClientOptions {
  /** The plugin's base URL, which ends in `/api/crossplane-portal`. */
  baseUrl: () => Promise<string> | string;
  /** In the browser, Backstage's `fetchApi.fetch`, which adds the token. */
  fetch?: typeof fetch;
  /** Asked before every call. */
  token?: () => Promise<string> | string;
}

interface Call {
  method: string;
  path: string;
  query?: object;
  body?: unknown;
  /** Set where the body is text, to be sent as it is. */
  bodyMediaType?: string;
  signal?: AbortSignal;
}

function queryString(query: object = {}): string {
  const params = new URLSearchParams();
  for (const [key, values] of Object.entries(query)) {
    for (const value of [values].flat()) {
      if (value !== undefined) params.append(key, String(value));
    }
  }
  const text = params.toString();
  return text && `?${text}`;
}

export async function send(
  options: PortalClientOptions,
  { method, path, query, body, bodyMediaType, signal }: Call,
): Promise<Response> {
  const headers: Record<string, string> = {};
  if (options.token) headers.Authorization = `Bearer ${await options.token()}`;
  if (body !== undefined)
    headers['Content-Type'] = bodyMediaType ?? 'application/json';
  const encode = bodyMediaType ? String : JSON.stringify;

  const response = await (options.fetch ?? fetch)(
    `${await options.baseUrl()}/v1${path}${queryString(query)}`,
    {
      method,
      headers,
      body: body === undefined ? undefined : encode(body),
      signal,
    },
  );
  if (!response.ok) throw await PortalError.fromResponse(response);
  return response;
}
