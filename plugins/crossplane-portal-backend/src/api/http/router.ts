/*
 * HTTP for the endpoint table and the stream. No route is written out here but
 * the stream's.
 */
import type { HttpAuthService } from '@backstage/backend-plugin-api';
import {
  endpoints,
  type Endpoint,
  type EndpointName,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import express, {
  type Request,
  type RequestHandler,
  type Response,
  type Router,
} from 'express';
import { CallerLeftError } from '../../model/errors';
import { isRefusal } from '../audit';
import type { Dispatcher } from '../Dispatcher';
import type { Reply } from '../Handler';
import type { RequestTimer } from '../metrics';
import type { Streams } from '../stream/Streams';
import { errorReply } from './errorReply';
import { readBody } from './readBody';

function statusOf({ status }: Endpoint, { result }: Reply<unknown>): number {
  return (result !== 'dry-run' && status?.[result]) || 200;
}

/** The row that answers: the route's own, unless the caller prefers its text form. */
function negotiate(name: EndpointName, request: Request): EndpointName {
  const { textForm }: Endpoint = endpoints[name];
  if (!textForm) return name;
  const { mediaType = '' }: Endpoint = endpoints[textForm as EndpointName];
  return request.accepts('application/json', mediaType) === mediaType
    ? (textForm as EndpointName)
    : name;
}

function handle(
  handler: (request: Request, response: Response) => Promise<void>,
): RequestHandler {
  return (request, response, next) => handler(request, response).catch(next);
}

function whileCallerWaits(response: Response): AbortSignal {
  const waiting = new AbortController();
  response.on('close', () => {
    if (!response.writableEnded) waiting.abort(new CallerLeftError());
  });
  return waiting.signal;
}

export function createRouter(options: {
  httpAuth: HttpAuthService;
  dispatcher: Dispatcher;
  streams: Streams;
  timer: RequestTimer;
}): Router {
  const { httpAuth, dispatcher, streams, timer } = options;
  const invocationOf = async (request: Request) => ({
    credentials: await httpAuth.credentials(request, {
      allow: ['user', 'service'],
    }),
    params: request.params,
    query: request.query,
    request,
  });
  const router = express.Router();

  for (const row of Object.keys(endpoints) as EndpointName[]) {
    const { method, path } = endpoints[row];
    router[method.toLowerCase() as Lowercase<typeof method>](
      `/v1${path}`,
      handle(async (request, response) => {
        const name = negotiate(row, request);
        const endpoint: Endpoint = endpoints[name];
        const { mediaType } = endpoint;
        const record = timer(name);
        response.on('finish', () => record(response.statusCode));
        response.set('Cache-Control', 'no-store');
        const signal = whileCallerWaits(response);
        const invocation = await invocationOf(request);
        const body = await readBody(request, response, endpoint).catch(error =>
          dispatcher.refuse(name, invocation, error),
        );
        const reply = await dispatcher.dispatch(name, {
          ...invocation,
          body,
          signal,
        });
        // Not `json`, which would add an ETag: a hash of a revealed password.
        response
          .status(statusOf(endpoint, reply))
          .type(mediaType ?? 'json')
          .end(mediaType ? reply.body : JSON.stringify(reply.body));
      }),
    );
  }
  router.get(
    '/v1/stream',
    handle(async (request, response) => {
      const invocation = await invocationOf(request);
      await streams
        .open(invocation.credentials, request.query, response)
        .catch(error =>
          isRefusal(error)
            ? dispatcher.refuse('openStream', invocation, error)
            : Promise.reject(error),
        );
    }),
  );

  return router.use(errorReply);
}
