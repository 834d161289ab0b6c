import {
  endpoints,
  type Endpoint,
  type EndpointName,
  type EndpointPart,
} from '../wire';
import { PortalError } from './PortalError';
import {
  followStream,
  readStream,
  type FollowOptions,
  type StreamOptions,
} from './stream';
import { send, type PortalClientOptions } from './transport';

/** @public */
export type CallInput<Name extends EndpointName> = {
  query?: EndpointPart<Name, 'query'>;
  signal?: AbortSignal;
} & (EndpointPart<Name, 'params'> extends undefined
  ? unknown
  : { params: EndpointPart<Name, 'params'> }) &
  (EndpointPart<Name, 'body'> extends undefined
    ? unknown
    : { body: EndpointPart<Name, 'body'> });

/** One method for each endpoint. A refusal throws a {@link PortalError}. @public */
export type PortalCalls = {
  [Name in EndpointName]: (
    ...input: object extends CallInput<Name>
      ? [CallInput<Name>?]
      : [CallInput<Name>]
  ) => Promise<EndpointPart<Name, 'response'>>;
};

/** @public */
export interface PortalClient extends PortalCalls {
  /** Reads one connection of the stream, until it ends or is aborted. */
  stream(options: StreamOptions): Promise<void>;
  /** Reads the stream and reconnects, until aborted. */
  follow(options: FollowOptions): Promise<void>;
}

function pathOf(endpoint: Endpoint, params: unknown): string {
  // Encoding is not enough: `fetch` would resolve a part such as `..` itself.
  const parsed = endpoint.params?.safeParse(params);
  if (parsed?.error) {
    const [{ path, message }] = parsed.error.issues;
    throw new PortalError({
      name: 'InputError',
      status: 400,
      message: `Invalid ${path.join('.')}: ${message}`,
    });
  }
  return endpoint.path.replace(/:(\w+)/g, (_, name: string) =>
    encodeURIComponent(String(parsed?.data[name])),
  );
}

/** @public */
export function createPortalClient(options: PortalClientOptions): PortalClient {
  const calls = Object.entries<Endpoint>(endpoints).map(([name, endpoint]) => [
    name,
    async ({ params, ...input }: { params?: unknown } = {}) => {
      const response = await send(options, {
        ...input,
        method: endpoint.method,
        bodyMediaType: endpoint.bodyMediaType,
        path: pathOf(endpoint, params),
      });
      return endpoint.response.parse(
        await (endpoint.mediaType ? response.text() : response.json()),
      );
    },
  ]);
  return {
    ...(Object.fromEntries(calls) as PortalCalls),
    stream: streamOptions => readStream(options, streamOptions),
    follow: followOptions => followStream(options, followOptions),
  };
}
