import type { AuditorService } from '@backstage/backend-plugin-api';
import {
  endpoints,
  type Endpoint,
  type EndpointName,
  type EndpointPart,
  type Limit,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import type { Callers } from '../access/Callers';
import type { PortalConfig } from '../config/readConfig';
import { publicError } from '../kube/publicError';
import { RefusedError } from '../model/errors';
import {
  auditedResultOf,
  auditEventOf,
  failureOf,
  isRefusal,
  type Audited,
} from './audit';
import type { Call, Handler, Handlers, Invocation, Reply } from './Handler';
import { excessIn } from './excessIn';
import { parseInput } from './parseInput';
import { RateLimit } from './RateLimit';

interface DispatcherOptions {
  handlers: Handlers;
  callers: Callers;
  auditor: AuditorService;
  limits: PortalConfig['limits'];
}

const NO_QUERY = z.strictObject({});

/** Every call, from HTTP or MCP, is parsed, limited and audited here, as its row of the endpoint table says. */
export class Dispatcher {
  readonly #limits: Record<Limit, RateLimit>;

  constructor(private readonly options: DispatcherOptions) {
    const { writesPerMinute, dryRunsPerMinute, revealsPerMinute } =
      options.limits;
    this.#limits = {
      write: new RateLimit(writesPerMinute, 'changes'),
      dryRun: new RateLimit(dryRunsPerMinute, 'dry runs'),
      reveal: new RateLimit(revealsPerMinute, 'reveals'),
    };
  }

  /** For a caller that needs only the body of the reply. */
  async invoke<Name extends EndpointName>(
    name: Name,
    invocation: Invocation,
  ): Promise<EndpointPart<Name, 'response'>> {
    return (await this.dispatch(name, invocation)).body;
  }

  async dispatch<Name extends EndpointName>(
    name: Name,
    invocation: Invocation,
  ): Promise<Reply<EndpointPart<Name, 'response'>>> {
    const { callers, handlers } = this.options;
    const endpoint: Endpoint = endpoints[name];
    const actor = callers.identify(invocation.credentials).ref;
    let dryRun = endpoint.dryRun ?? false;
    let audit: Awaited<ReturnType<AuditorService['createEvent']>> | undefined;
    let subject: ResourceAddress | undefined;

    try {
      // A write that ignored `?dryRun=true` would be carried out, and recorded as a dry run.
      const querySchema: z.ZodObject | undefined =
        endpoint.query ?? (endpoint.method === 'GET' ? undefined : NO_QUERY);
      const query =
        querySchema && parseInput(querySchema, invocation.query ?? {}, 'query');
      dryRun ||= query?.dryRun === true;
      if (endpoint.method !== 'GET') {
        // Recorded before the work starts, so that a crash cannot hide an attempt.
        if (!dryRun) audit = await this.#audit(name, actor, invocation);
        this.#limits[dryRun ? 'dryRun' : endpoint.limit].take(actor);
      }
      const excess = endpoint.body && excessIn(invocation.body);
      if (excess) throw new RefusedError([excess]);
      const input = {
        query,
        params:
          endpoint.params &&
          parseInput(endpoint.params, invocation.params, 'path'),
        body:
          endpoint.body &&
          parseInput(endpoint.body, invocation.body ?? {}, 'request'),
      } as Omit<Call<Name>, 'access' | 'concerns'>;
      const handler: Handler<Name> = handlers[name];
      const access = await callers.accessOf(invocation.credentials);
      const reply = await handler({
        ...input,
        access,
        signal: invocation.signal,
        concerns: address => {
          subject = address;
        },
      });
      await audit?.success({
        meta: { ...subject, ...auditedResultOf(reply.body) },
      });
      return reply;
    } catch (thrown) {
      const error = publicError(thrown);
      if (isRefusal(error) || (endpoint.method !== 'GET' && !dryRun))
        audit ??= await this.#audit(name, actor, invocation);
      await audit?.fail({ ...failureOf(error), meta: subject });
      throw error;
    }
  }

  /** Records a call that was turned away before it could be invoked, and throws the reason. */
  async refuse(
    name: Audited,
    invocation: Invocation,
    error: Error,
  ): Promise<never> {
    const actor = this.options.callers.identify(invocation.credentials).ref;
    await (await this.#audit(name, actor, invocation)).fail(failureOf(error));
    throw error;
  }

  #audit(name: Audited, actor: string, invocation: Invocation) {
    return this.options.auditor.createEvent(
      auditEventOf(name, actor, invocation),
    );
  }
}
