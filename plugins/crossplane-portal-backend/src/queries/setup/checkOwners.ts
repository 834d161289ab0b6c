import type { SetupCheck } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Groups } from '../../access/Groups';
import type { Cluster } from '../../index/Cluster';
import { isSystemNamespace } from './wideRules';

/** Finds the namespaces that have no owner, and owners that may be misspelt. */
export async function checkOwners(
  { owners }: Cluster,
  groups: Pick<Groups, 'unknownAmong'>,
): Promise<Omit<SetupCheck, 'topic'>> {
  const { state, problem } = owners.namespaces.status;
  if (state !== 'synced')
    return {
      state: 'unknown',
      summary: problem ?? 'The namespaces are still being read.',
      findings: [],
    };
  const names = owners.names().filter(name => !isSystemNamespace(name));
  const unowned = names.filter(name => owners.isUnowned(name));
  const refs = [...new Set(names.flatMap(name => owners.of(name)))];
  const unknown = await groups.unknownAmong(refs).catch(() => undefined);
  const doubtful = names.flatMap(name =>
    owners
      .of(name)
      .filter(ref => unknown?.includes(ref))
      .map(ref => `${name}: its owner ${ref} is not in the catalog`),
  );

  const findings = [...unowned, ...doubtful];
  const summary = [
    unowned.length
      ? "Only admins can use a namespace without an owner. If it is a team's, set its annotation backstage.io/owner."
      : 'Every namespace has an owner.',
    doubtful.length > 0 && 'An owner that the catalog lacks may be misspelt.',
    !unknown && 'The catalog did not answer, so the owners were not looked up.',
  ]
    .filter(Boolean)
    .join(' ');
  if (findings.length) return { state: 'warning', summary, findings };
  return { state: unknown ? 'ok' : 'unknown', summary, findings };
}
