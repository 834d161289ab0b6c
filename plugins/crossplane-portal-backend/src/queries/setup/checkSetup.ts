/*
 * The setup check. Each topic is judged apart, and one that cannot be judged is
 * unknown rather than fine.
 */
import { toError } from '@backstage/errors';
import type {
  EndpointPart,
  SetupCheck,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import pLimit from 'p-limit';
import type { Access } from '../../access/Access';
import type { Cluster } from '../../index/Cluster';
import type { PortalIndex } from '../../index/PortalIndex';
import { stringAt } from '../../model/kubeObject';
import { CLUSTER_USAGES, USAGES } from '../../model/usage';
import type { EntitySources } from '../lookUpEntities';
import { checkOwners } from './checkOwners';
import { checkPreviews } from './checkPreviews';
import { crossplaneVersion } from './crossplaneVersion';
import { missingRules } from './missingRules';
import { needsOf, rbacResourceOf } from './needs';
import { formatRule, PortalRbac } from './rbac';
import { wideRules } from './wideRules';

type CheckResult = Omit<SetupCheck, 'topic' | 'findings'> & {
  findings?: string[];
};
type Check = (cluster: Cluster, rules: PortalRbac) => Promise<CheckResult>;

const connection: Check = async ({ portalApi }) => {
  try {
    const { body } = await portalApi.send({ path: '/version' });
    return {
      state: 'ok',
      summary: `Kubernetes ${stringAt(body, 'gitVersion')} answers.`,
    };
  } catch (error) {
    return { state: 'failed', summary: toError(error).message };
  }
};

const crossplane: Check = async ({ portalApi }) => {
  const version = await crossplaneVersion(portalApi);
  if (!version)
    return { state: 'failed', summary: 'Crossplane is not installed.' };
  return /^v?1\./.test(version)
    ? {
        state: 'warning',
        summary: `Crossplane ${version} is installed. Claims work; namespaced composite resources and Operations need Crossplane 2.`,
      }
    : { state: 'ok', summary: `Crossplane ${version} is installed.` };
};

const missing: Check = async (cluster, rules) => {
  const findings = await missingRules(
    rules,
    needsOf(cluster, await rules.in()),
  );
  if (findings.length)
    return { state: 'failed', summary: 'The portal lacks rules.', findings };
  return cluster.reachability.status.state === 'connected'
    ? { state: 'ok', summary: 'The portal has every rule that it needs.' }
    : {
        state: 'unknown',
        summary: 'The offerings are not known yet, so nor is what they need.',
      };
};

const wide: Check = async (cluster, rules) => {
  const allowance = {
    writable: [
      USAGES,
      CLUSTER_USAGES,
      ...cluster.definitions.xrds
        .values()
        .flatMap(({ claim, composite }) => [composite, claim ?? composite]),
    ].map(rbacResourceOf),
    impersonates: cluster.config.impersonation !== undefined,
  };
  const everywhere = await rules.in();
  const limit = pLimit(8);
  const inherited = new Set(everywhere.map(formatRule));
  const local = await Promise.all(
    [...cluster.owners.names(), 'kube-system', 'crossplane-system'].map(
      async namespace => {
        const all = await limit(() => rules.in(namespace));
        const own = all.filter(rule => !inherited.has(formatRule(rule)));
        return wideRules(own, allowance, namespace);
      },
    ),
  );
  const findings = [
    ...new Set([wideRules(everywhere, allowance), ...local].flat()),
  ];
  if (findings.length)
    return {
      state: 'warning',
      summary: 'The portal may do more than it needs to.',
      findings,
    };
  return rules.incomplete
    ? {
        state: 'unknown',
        summary:
          'RBAC grants nothing needless, but the cluster has another authorizer, whose grants cannot be listed.',
      }
    : { state: 'ok', summary: 'No rule is wider than needed.' };
};

/** Always asks as the portal itself, since it is the portal's credential that is being checked. */
export async function checkSetup(
  sources: EntitySources & { index: PortalIndex },
  access: Access,
  clusterName: string,
): Promise<EndpointPart<'checkSetup', 'response'>> {
  access.require('platform', { cluster: clusterName });
  const cluster = sources.index.cluster(clusterName);
  const rules = new PortalRbac(cluster.portalApi);
  const run = async (check: Check) => ({
    findings: [],
    ...(await check(cluster, rules).catch((error): CheckResult => ({
      state: 'unknown',
      summary: toError(error).message,
    }))),
  });
  const skipped: Check = async () => ({
    state: 'unknown',
    summary: 'This needs a connection.',
  });

  const checks: [SetupCheck['topic'], Check][] = [
    ['crossplane', crossplane],
    ['missing-rules', missing],
    ['wide-rules', wide],
    ['owners', () => checkOwners(cluster, sources)],
  ];

  const first = await run(connection);
  const runIfConnected = (check: Check) =>
    run(first.state === 'ok' ? check : skipped);
  const [previews, ...rest] = await Promise.all([
    runIfConnected(checkPreviews),
    ...checks.map(async ([topic, check]) => ({
      topic,
      ...(await runIfConnected(check)),
    })),
  ]);
  return { checks: [{ topic: 'connection', ...first }, ...rest], previews };
}
