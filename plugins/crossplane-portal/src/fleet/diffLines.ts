import type { RevisionDiff } from '@crossplane-portal/plugin-crossplane-portal-common';

const CONTEXT = 3;

export type DiffLine =
  | { type: RevisionDiff['runs'][number]['type']; text: string }
  | { type: 'folded'; count: number };

/** The lines that differ, with a few of those around them. */
export function diffLines(runs: RevisionDiff['runs']): DiffLine[] {
  return runs.flatMap(({ type, lines }, i): DiffLine[] => {
    const all = lines.map(text => ({ type, text }));
    const head = i === 0 ? 0 : CONTEXT;
    const tail = i === runs.length - 1 ? 0 : CONTEXT;
    const count = lines.length - head - tail;
    return type === 'kept' && count > 1
      ? [
          ...all.slice(0, head),
          { type: 'folded', count },
          ...all.slice(head + count),
        ]
      : all;
  });
}
