import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type {
  EndpointName,
  EndpointPart,
  ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Request } from 'express';
import type { Access } from '../access/Access';

/** A call whose input has been parsed. */
export interface Call<Name extends EndpointName> {
  access: Access;
  params: EndpointPart<Name, 'params'>;
  query: EndpointPart<Name, 'query'>;
  body: EndpointPart<Name, 'body'>;
  /** Aborts if the caller leaves before the reply. */
  signal?: AbortSignal;
  /** Tells the audit trail which resource is meant, where only a text body says so. */
  concerns(address: ResourceAddress): void;
}

export interface Reply<Body> {
  /** Chooses among the statuses in the endpoint's row. */
  result: 'done' | 'proposed' | 'dry-run';
  body: Body;
}

export type Handler<Name extends EndpointName> = (
  call: Call<Name>,
) => Promise<Reply<EndpointPart<Name, 'response'>>>;

export type Handlers = { [Name in EndpointName]: Handler<Name> };

/** A call as it arrives, from HTTP or MCP. */
export interface Invocation {
  credentials: BackstageCredentials;
  params?: unknown;
  /** As in a URL, so `dryRun` is the string `true`. */
  query?: unknown;
  body?: unknown;
  request?: Request;
  signal?: AbortSignal;
}
