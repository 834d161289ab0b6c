import { refusal, type Refusal } from '../refusals';
import { formatPath, type ValuePath } from './values';

export const MAX_DEPTH = 64;
export const MAX_BYTES = 1024 * 1024;

const tooLarge = () => refusal('too-large');
const tooDeep = () => refusal('too-deep', { limit: MAX_DEPTH });

export const TOO_LARGE = tooLarge().message;
export const TOO_DEEP = tooDeep().message;
export const INEXACT = `is too large to be kept exactly; the limit is ${Number.MAX_SAFE_INTEGER}`;

export const byteLength = (text: string) =>
  new TextEncoder().encode(text).length;

/**
 * Says why a value is too deep, too large or cannot travel through JSON
 * unchanged. It stops at the first excess, so a huge or circular value is cheap.
 */
export function excessOf(value: unknown): Refusal | undefined {
  let leastSize = 0;

  function visit(node: unknown, path: ValuePath): Refusal | undefined {
    leastSize += typeof node === 'string' ? node.length + 2 : 1;
    if (leastSize > MAX_BYTES) return tooLarge();
    if (typeof node === 'number' && !isExact(node)) {
      return refusal('inexact-number-at', {
        field: formatPath(path) || 'the top',
        limit: Number.MAX_SAFE_INTEGER,
      });
    }
    if (typeof node !== 'object' || node === null) return undefined;
    if (path.length >= MAX_DEPTH) return tooDeep();
    const members = Array.isArray(node) ? node.entries() : Object.entries(node);
    for (const [step, member] of members) {
      if (typeof step === 'string') leastSize += step.length;
      const problem = visit(member, [...path, step]);
      if (problem) return problem;
    }
    return undefined;
  }

  return (
    visit(value, []) ??
    (byteLength(JSON.stringify(value) ?? '') > MAX_BYTES
      ? tooLarge()
      : undefined)
  );
}

/**
 * The same as an English sentence.
 * @public
 */
export function checkLimits(value: unknown): string | undefined {
  return excessOf(value)?.message;
}

/** Past 2^53 a parsed number may already be a neighbour of the written one. */
export function isExact(value: number): boolean {
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}
