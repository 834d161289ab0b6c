import type { SetupCheck } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import { lookUpEntities, type EntitySources } from '../lookUpEntities';
import { isSystemNamespace } from './wideRules';

/** Finds the namespaces that have no owner, and owners that may be misspelt. */
export async function checkOwners(
  { owners }: Cluster,
  sources: EntitySources,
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
  const refs = names.flatMap(name => owners.of(name));
  const found = await lookUpEntities(sources, refs).catch(() => undefined);
  const doubtful = names.flatMap(name =>
    owners
      .of(name)
      .filter(ref => found && !found.has(ref))
      .map(ref => `${name}: its owner ${ref} is not in the catalog`),
  );

  const findings = [...unowned, ...doubtful];
  const summary = [
    unowned.length
      ? "Only admins can use a namespace without an owner. If it is a team's, set its annotation backstage.io/owner."
      : 'Every namespace has an owner.',
    doubtful.length > 0 && 'An owner that the catalog lacks may be misspelt.',
    !found && 'The catalog did not answer, so the owners were not looked up.',
  ]
    .filter(Boolean)
    .join(' ');
  if (findings.length) return { state: 'warning', summary, findings };
  return { state: found ? 'ok' : 'unknown', summary, findings };
}
