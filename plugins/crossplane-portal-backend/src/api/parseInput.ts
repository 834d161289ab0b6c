import { InputError } from '@backstage/errors';
import {
  formatPath,
  refusal,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { z } from 'zod';
import { coded } from '../model/errors';

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  part: 'path' | 'query' | 'request',
): z.output<Schema> {
  const result = schema.safeParse(value, {
    error: issue => (issue.input === undefined ? 'Required' : undefined),
  });
  if (result.success) return result.data;
  const problems = result.error.issues.slice(0, 10).map(({ path, message }) => {
    const place = formatPath(path.filter(step => typeof step !== 'symbol'));
    return place ? `${place}: ${message}` : message;
  });
  throw coded(
    InputError,
    refusal(`invalid-${part}`, { problems: problems.join('; ') }),
  );
}
