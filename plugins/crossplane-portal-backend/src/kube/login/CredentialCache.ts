import { createSecureContext } from 'node:tls';
import { toError } from '@backstage/errors';
import type {
  ClusterCredential,
  CredentialRequest,
} from '@crossplane-portal/plugin-crossplane-portal-node';
import { z } from 'zod';
import { within } from '../within';

export interface CredentialSource {
  /** For messages, such as "the exec plugin aws". */
  title: string;
  /** Whether to ask again before the expiry. An exec plugin would answer from its own cache. */
  renewsEarly: boolean;
  obtain(
    request: Pick<CredentialRequest, 'refused' | 'signal'>,
  ): Promise<ClusterCredential>;
}

const RENEW_BEFORE_MS = 60_000;
const RETRY_RENEWAL_MS = 5_000;

const answer = z
  .object({
    token: z.string().trim().optional(),
    clientCertificate: z
      .object({ cert: z.string().min(1), key: z.string().min(1) })
      .optional(),
    expiresAt: z.date().optional(),
  })
  .refine(
    ({ token, clientCertificate }) => token || clientCertificate,
    'it has neither a token nor a client certificate',
  );

function usable(given: unknown): ClusterCredential {
  const { data, error } = answer.safeParse(given);
  if (error) {
    const [{ path, message }] = error.issues;
    throw new Error(
      ['its answer cannot be used', path.join('.'), message]
        .filter(Boolean)
        .join(': '),
    );
  }
  try {
    if (data.clientCertificate) createSecureContext(data.clientCertificate);
  } catch (cause) {
    const { reason, message } = toError(cause);
    throw new Error(
      `its client certificate cannot be used: ${reason ?? message}`,
    );
  }
  return data;
}

/**
 * Keeps one source's credential until it expires. The source is asked once at a time, and only
 * when a request needs it. An early renewal delays no request, and its failure fails none.
 */
export class CredentialCache {
  #held?: { credential: ClusterCredential; renewAt: number; expiresAt: number };
  #pending?: Promise<ClusterCredential>;
  #refused: boolean;

  constructor(
    private readonly source: CredentialSource,
    private readonly options: {
      seconds: number;
      closed: AbortSignal;
      /** Whether this takes the place of a credential that was refused. */
      refused: boolean;
    },
  ) {
    this.#refused = options.refused;
  }

  async current(): Promise<ClusterCredential> {
    const held = this.#held;
    const now = Date.now();
    if (!held || now >= held.expiresAt) return this.#renew();
    if (now >= held.renewAt) {
      held.renewAt = now + RETRY_RENEWAL_MS;
      // If it still fails at the expiry, the request of that time says why.
      this.#renew().catch(() => {});
    }
    return held.credential;
  }

  #renew(): Promise<ClusterCredential> {
    this.#pending ??= this.#obtain().finally(() => {
      this.#pending = undefined;
    });
    return this.#pending;
  }

  async #obtain(): Promise<ClusterCredential> {
    const { source } = this;
    const { seconds, closed } = this.options;
    try {
      const credential = usable(
        await within(seconds, closed, signal =>
          source.obtain({ refused: this.#refused, signal }),
        ),
      );
      const expiresAt = credential.expiresAt?.getTime() ?? Infinity;
      const early = source.renewsEarly
        ? Math.min(RENEW_BEFORE_MS, (expiresAt - Date.now()) / 2)
        : 0;
      this.#held = { credential, expiresAt, renewAt: expiresAt - early };
      this.#refused = false;
      return credential;
    } catch (error) {
      throw new Error(
        `${source.title} gave no credential: ${toError(error).message}`,
      );
    }
  }
}
