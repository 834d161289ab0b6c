/*
 * Explains a tree in one sentence that names who must act. The deepest object
 * that reports an error is taken as the one at fault, since those above it only
 * repeat that.
 */
import { createHash } from 'node:crypto';
import type { Cause } from '@crossplane-portal/plugin-crossplane-portal-common';
import { faultIn } from '../health/health';
import { kindKey } from '../kinds';
import type { Scrubber } from '../redaction';
import { branchesOf, type Tree } from '../tree';
import { excerpt } from './excerpt';
import type { CauseRule, Evidence, Finding } from './Finding';
import { deletion, heldByUsage } from './rules/deletion';
import { failingFunction } from './rules/failingFunction';
import { functionFailure } from './rules/functionFailure';
import { inactiveDefinition } from './rules/inactiveDefinition';
import { invalidChild } from './rules/invalidChild';
import { missingFunction } from './rules/missingFunction';
import { missingProviderConfig } from './rules/missingProviderConfig';
import { noComposition } from './rules/noComposition';
import { openCircuit } from './rules/openCircuit';
import { pause } from './rules/pause';
import { refusedChild } from './rules/refusedChild';
import { refusedReplacement } from './rules/refusedReplacement';
import { reportedError } from './rules/reportedError';
import { late, lateDeletion, waiting } from './rules/waiting';

export interface Diagnosis {
  cause: Cause;
  /** Names no object and quotes nothing, so anyone may see it. */
  title: string;
  /** The same for resources that have the same trouble, on every replica. */
  key: string;
}

/** The first that knows an error explains it. */
const rules: CauseRule[] = [
  functionFailure,
  noComposition,
  missingFunction,
  failingFunction,
  inactiveDefinition,
  invalidChild,
  refusedChild,
  missingProviderConfig,
  refusedReplacement,
];

function findingOf(
  tree: Tree,
  evidence: Evidence,
  scrub: Scrubber,
): Finding | undefined {
  const deleting = deletion(tree, evidence);
  if (deleting)
    return (
      (deleting.actor === 'nobody' && lateDeletion(tree, evidence, deleting)) ||
      deleting
    );
  // An error comes before a pause, since the parts of a paused resource go on.
  const faulty = faultIn(tree);
  if (!faulty)
    return (
      heldByUsage(tree, evidence) ??
      late(tree, evidence) ??
      pause(tree) ??
      openCircuit(tree) ??
      waiting(tree, evidence)
    );

  const fault = {
    ...faulty,
    message: scrub(faulty.object.verdict.message ?? ''),
  };
  for (const rule of rules) {
    const finding = rule(fault, evidence);
    if (finding) return finding;
  }
  return reportedError(fault);
}

/** A message without what differs from one resource to the next: names, quoted values, ids and numbers. */
function gistOf(text: string, tree: Tree): string {
  const names = new Set(
    branchesOf(tree).flatMap(({ ref }) => [ref.name, ref.namespace]),
  );
  return text
    .replace(/"[^"]*"|'[^']*'/g, '_')
    .replace(/[\w-]+/g, word =>
      names.has(word) || /\d/.test(word) ? '_' : word,
    );
}

/** Why a resource is not simply ready. `scrub` runs before a message is cut, so that no half of a password is left. */
export function diagnose(
  tree: Tree,
  evidence: Evidence,
  scrub: Scrubber = text => text,
): Diagnosis | undefined {
  const finding = findingOf(tree, evidence, scrub);
  if (!finding) return undefined;
  const {
    code,
    title,
    actor,
    object,
    claim,
    detail,
    quote = detail,
    remedy,
  } = finding;
  const excerpted = quote && excerpt(scrub(quote));
  const quoted = quote ? `: “${excerpted}”` : '';
  // Once the spec has gone, `scrub` may withhold all text, and a claim about a teardown quotes no part.
  const scrubClaim: Scrubber = tree.object.gone ? text => text : scrub;
  const claimed = Object.entries({
    kind: object.kind,
    name: object.name,
    ...finding.params,
  }).flatMap(([key, value]) =>
    value ? [[key, scrubClaim(value)] as const] : [],
  );
  const shared =
    finding.shared ?? `${kindKey(object)} ${gistOf(quote ?? '', tree)}`;
  return {
    cause: {
      code,
      actor,
      object,
      message: `${scrubClaim(claim)}${quoted}; ${remedy}.`,
      detail: detail && scrub(detail),
      params: {
        ...Object.fromEntries(claimed),
        ...(excerpted && { quote: excerpted }),
      },
    },
    title,
    key: `${code}:${createHash('sha256').update(`${actor} ${shared}`).digest('hex').slice(0, 12)}`,
  };
}
