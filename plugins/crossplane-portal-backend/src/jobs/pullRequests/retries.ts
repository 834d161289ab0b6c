/*
 * When a pull request is pushed again although nothing has changed. A busy host can refuse a push
 * that it takes a moment later, and can keep its verdict on a commit that has been replaced.
 */
import type { Findings } from '../../store/pullRequestRecord';

/** Gitea also reports a conflict for as long as it is checking. It doubles with each retry, to spare a host that is only slow. */
const PATIENCE_MS = 30_000;
/** For each commit of the base branch, since every push restarts the request's checks. */
const MAX_RETRIES = 3;

const retriesOn = ({ retries }: Findings, base: string) =>
  retries?.base === base ? retries.count : 0;

export function isRetryDue(findings: Findings, base: string): boolean {
  const { problem, pushedByOthers, pushRefusedAt, conflictSince } = findings;
  const since = problem || pushedByOthers ? pushRefusedAt : conflictSince;
  const retries = retriesOn(findings, base);
  return (
    since !== undefined &&
    retries < MAX_RETRIES &&
    Date.now() - since > PATIENCE_MS * 2 ** retries
  );
}

export function oneMoreRetry(findings: Findings, base: string) {
  return { base, count: retriesOn(findings, base) + 1 };
}
