import {
  resourceEntityRef,
  resourceKey,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Judgement } from '../model/health/judge';
import { findCondition } from '../model/kubeObject';
import type { Resource } from '../model/resource';
import { routeUnder } from '../model/route';
import { branchesOf, type Tree } from '../model/tree';
import type { Cluster } from './Cluster';

/** The resource that a tree amounts to. The index and a fresh read both come through here, so they agree. */
export function summarize(
  {
    config,
    definitions,
    owners,
    trees,
    judgements,
  }: Pick<
    Cluster,
    'config' | 'definitions' | 'owners' | 'trees' | 'judgements'
  >,
  address: ResourceAddress,
  tree: Tree,
  { health, trouble }: Judgement,
): Resource {
  const { uid, kind, conditions, createdAt, portalAnnotations } = tree.object;
  const composer = trees.parentOf(tree.object);
  const parent = composer && trees.addressOf(composer);
  const isNested = tree.object.controllerUid !== undefined;
  const readOnly =
    isNested ||
    routeUnder(tree.object.agent, config.delivery, address).type ===
      'read-only';
  return {
    key: resourceKey(address),
    owners: owners.of(address.namespace),
    trouble,
    summary: {
      ...address,
      uid,
      kind,
      offeringTitle: definitions.xrd(address.offering)?.summary.title,
      owner: owners.shownFor(address.namespace),
      owners: owners.of(address.namespace),
      environment: owners.environmentOf(address.namespace),
      entityRef: resourceEntityRef(address),
      health,
      mustAct: trouble?.actor,
      causeCode: trouble?.code,
      ready: findCondition(conditions, 'Ready')?.status ?? 'Unknown',
      synced: findCondition(conditions, 'Synced')?.status ?? 'Unknown',
      stale: judgements.isStale(tree),
      incomplete: branchesOf(tree).some(
        ({ gap }) => gap?.reason === 'unreadable',
      ),
      parent: parent && { ...parent, entityRef: resourceEntityRef(parent) },
      references: tree.object.references?.map(named => {
        const target = { ...address, ...named };
        return { ...target, entityRef: resourceEntityRef(target) };
      }),
      readOnly: readOnly || undefined,
      components: portalAnnotations?.components ?? [],
      system: portalAnnotations?.system,
      connectionSecrets: [
        ...new Set(trees.secretsOf(tree).map(secret => secret.name)),
      ],
      createdAt,
      expiresAt: portalAnnotations?.expiresAt,
      // Its parent would compose it again.
      onExpiry: isNested ? undefined : portalAnnotations?.onExpiry,
      invalidExpiry: portalAnnotations?.invalidExpiry,
    },
  };
}
