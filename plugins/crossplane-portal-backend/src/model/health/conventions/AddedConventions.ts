import { toError } from '@backstage/errors';
import type { HealthConvention } from '@crossplane-portal/plugin-crossplane-portal-node';
import { z } from 'zod';
import { kindKey } from '../../kinds';
import { error, type Convention, type Reading } from './Convention';

const reading = z
  .object({
    state: z.enum(['ready', 'pending', 'error']),
    message: z.string().optional(),
  })
  .optional();

function readingOf(answer: unknown): Reading | undefined {
  const { success, data } = reading.safeParse(answer);
  if (success) return data;
  throw new Error(
    'its answer has no state of ready, pending or error, or a message that is not text',
  );
}

/** The conventions that backend modules have added, each for one kind. */
export class AddedConventions {
  readonly #byKind = new Map<string, HealthConvention>();

  readonly #failed = new Set<string>();

  add(convention: HealthConvention): void {
    const { group, kind } = convention;
    const key = group ? `${kind}.${group}` : kind;
    if (!kind || /[/\s]/.test(key))
      throw new Error(
        `The health convention for "${key}" must name a kind and its API group, without a version`,
      );
    if (key === 'Secret')
      throw new Error(
        'A health convention cannot judge Secrets, since the portal does not read them',
      );
    if (this.#byKind.has(key))
      throw new Error(`Two health conventions were added for ${key}`);
    this.#byKind.set(key, convention);
  }

  /**
   * All of them as one convention. It runs inside a watch, which a failure must not end; nor may
   * that pass for health. `report` hears of each kind's first failure, without its message,
   * which may quote a password.
   */
  combined(report: (failure: string) => void): Convention {
    return ({ apiVersion, kind, json }) => {
      const key = kindKey({ apiVersion, kind });
      const convention = this.#byKind.get(key);
      if (!convention) return undefined;
      try {
        // The items of a list of a built-in kind do not say what they are.
        return readingOf(convention.judge({ ...json, apiVersion, kind }));
      } catch (thrown) {
        const { message, stack = '' } = toError(thrown);
        const failed = `The health convention for ${key} failed`;
        if (!this.#failed.has(key))
          report(
            [
              failed,
              ...(stack.replace(message, '').match(/^ +at .*/gm) ?? []),
            ].join('\n'),
          );
        this.#failed.add(key);
        return error(`${failed}: ${message}`);
      }
    };
  }
}
