import type {
  OfferingAddress,
  OfferingFleet,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { isKnownTo } from '../../access/publishing';
import { findOffering, noSuchOffering } from '../../index/findOffering';
import type { PortalIndex } from '../../index/PortalIndex';
import type { LostParts } from '../../store/fleet/LostParts';
import { fleetResourceOf, gapsIn, maySee, membersOf } from './members';

/** An offering's Compositions and their revisions, and who is on which. */
export async function getOfferingFleet(
  { index, lostParts }: { index: PortalIndex; lostParts: LostParts },
  access: Access,
  address: OfferingAddress,
): Promise<OfferingFleet> {
  access.require('platform', address);
  access.require('list', address);
  const { cluster, xrd } = findOffering(index, address);
  if (!isKnownTo(access, cluster, address.offering))
    throw noSuchOffering(address);
  const { definitions } = cluster;
  const { name, title } = xrd.summary;
  const members = membersOf(cluster, name).filter(({ resource }) =>
    maySee(access, cluster, resource.summary),
  );
  const roles = new Map([
    [xrd.defaultComposition, 'default'],
    [xrd.enforcedComposition, 'enforced'],
  ] as const);

  async function revisionsOf(composition: string) {
    const revisions = definitions.revisionInfosOf(composition);
    const lost = await lostParts.ofEach(
      cluster.name,
      revisions.map(revision => revision.name),
    );
    return revisions.map(revision => {
      const losses = lost.get(revision.name);
      return {
        ...revision,
        resources: members.filter(
          member => member.composition?.revision === revision.name,
        ).length,
        deleted: losses && {
          resources: losses.resources.length,
          kinds: losses.kinds,
          lastAt: new Date(losses.lastAt).toISOString(),
        },
      };
    });
  }

  return {
    name,
    title,
    newResourcesFollow: xrd.defaultUpdatePolicy !== 'Manual',
    compositions: await Promise.all(
      definitions.compositionsOf(xrd).map(async composition => ({
        name: composition.name,
        title: composition.title,
        role: roles.get(composition.name),
        revisions: await revisionsOf(composition.name),
      })),
    ),
    resources: members.map(({ resource, composition }) => ({
      ...fleetResourceOf(cluster, resource),
      health: resource.summary.health,
      composition: composition?.name,
      revision: composition?.revision,
      pinned: composition?.pinned ?? false,
      readOnly: resource.summary.readOnly,
    })),
    gaps: [
      ...[definitions.compositions, definitions.revisions]
        .filter(({ status }) => status.state !== 'synced')
        .map(
          ({ status }) =>
            status.problem ?? 'The portal is still reading the Compositions.',
        ),
      ...gapsIn(cluster, access, name),
    ],
    allowed: {
      impact: access.can('impact', address),
      rollout: access.can('rollout', address),
    },
  };
}
