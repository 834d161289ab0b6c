/*
 * What the pairs of tools share in which an assistant can only make a change whose preview it has
 * fetched, and that still does what that showed.
 */
import { ConflictError } from '@backstage/errors';
import {
  changeResult,
  type DryRunResult,
  type PageLinks,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { z as Zod } from 'zod/v3';
import {
  changeRefIn,
  changeRefOutput,
  diffOutput,
  previewIn,
  previewOutput,
  verdictOutput,
} from './outputs';

export const MAKES_CHANGE = {
  readOnly: false,
  idempotent: false,
  destructive: true,
};

export const previewIdInput = (z: typeof Zod, previewTool: string) => ({
  previewId: z.string().describe(`From ${previewTool}, for the same inputs`),
});

export function requirePreviewed(
  what: 'edit' | 'action' | 'delete',
  given: string,
  current: string,
): void {
  if (given !== current)
    throw new ConflictError(
      `This ${what} is not the one that was previewed, or the resource has changed since. Run preview-${what} again.`,
    );
}

export const triedOutput = (z: typeof Zod, tool: string) =>
  verdictOutput(z).extend({
    previewId: z.string().describe(`For ${tool}`),
    diff: diffOutput(z),
    warnings: z.array(z.string()),
    preview: previewOutput(z),
  });

export const triedReply = (tried: DryRunResult, previewId: string) => ({
  output: {
    ...tried,
    previewId,
    diff: tried.diff ?? [],
    preview: previewIn(tried),
  },
});

export const madeOutput = (z: typeof Zod) =>
  z.object({
    change: changeRefOutput(z),
    warnings: z.array(z.string()),
    preview: previewOutput(z),
  });

export function madeReply(reply: unknown, links: PageLinks) {
  const result = changeResult.parse(reply);
  return {
    output: {
      change: changeRefIn(result, links),
      warnings: result.warnings,
      preview: previewIn(result),
    },
  };
}
