import { toError } from '@backstage/errors';
import type { HealthConvention } from '@crossplane-portal/plugin-crossplane-portal-node';
import { z } from 'zod';
import { kindKey } from '../../kinds';
import { error, type Convention } from './Convention';

const reading = z.object({
  state: z.enum(['ready', 'pending', 'error']),
  message: z.string().optional(),
});

/** The conventions that backend modules have added, each for one kind. */
export class AddedConventions {
  readonly #byKind = new Map<string, HealthConvention>();

  add(convention: HealthConvention): void {
    const { group, kind } = convention;
    const key = group ? `${kind}.${group}` : kind;
    if (!kind || /[/\s]/.test(key))
      throw new Error(
        `The health convention for "${key}" must name a kind and its API group, without a version`,
      );
    if (this.#byKind.has(key))
      throw new Error(`Two health conventions were added for ${key}`);
    this.#byKind.set(key, convention);
  }

  /** It runs inside a watch, which a convention's failure must not end. Nor may that pass for health. */
  readonly judge: Convention = ({ apiVersion, kind, json }) => {
    const key = kindKey({ apiVersion, kind });
    const convention = this.#byKind.get(key);
    if (!convention) return undefined;
    const failed = (why: string) =>
      error(`The health convention for ${key} failed: ${why}`);
    try {
      // The items of a list of a built-in kind do not say what they are.
      const answer = convention.judge({ ...json, apiVersion, kind });
      if (answer === undefined) return undefined;
      return (
        reading.safeParse(answer).data ??
        failed(
          'its answer has no state of ready, pending or error, or a message that is not text',
        )
      );
    } catch (thrown) {
      return failed(toError(thrown).message);
    }
  };
}
