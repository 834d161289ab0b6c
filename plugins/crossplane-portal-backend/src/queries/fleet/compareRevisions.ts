import { NotFoundError } from '@backstage/errors';
import {
  refusal,
  sameValue,
  type RevisionDiff,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { diffTexts } from '../../git/files/diffTexts';
import type { PortalIndex } from '../../index/PortalIndex';
import { coded } from '../../model/errors';
import { authoredIn, shownLinesOf } from '../../model/fleet/revisionText';
import { clusterType, PlatformReader } from '../platform/PlatformReader';
import { findRevision } from './members';

const REVISIONS = clusterType(
  'apiextensions.crossplane.io/v1',
  'CompositionRevision',
);

/** The two need not be of one Composition. */
export async function compareRevisions(
  index: PortalIndex,
  access: Access,
  params: { cluster: string; from: string; to: string },
): Promise<RevisionDiff> {
  const { cluster, api } = new PlatformReader(index, access, params.cluster);
  const [from, to] = await Promise.all(
    [params.from, params.to].map(async name => {
      const { revision, xrd } = findRevision(cluster, name);
      const target = { cluster: cluster.name, offering: xrd.summary.name };
      access.require('platform', target);
      access.require('list', target);
      const object = await api.get(REVISIONS, undefined, name);
      if (!object)
        throw coded(
          NotFoundError,
          refusal('revision-gone', { revision: name }),
        );
      return { revision, json: object.json };
    }),
  );
  const runs = diffTexts(shownLinesOf(from.json), shownLinesOf(to.json));
  const hidden =
    runs.every(({ type }) => type === 'kept') &&
    !sameValue(authoredIn(from.json), authoredIn(to.json));
  return {
    from: from.revision,
    to: to.revision,
    runs: runs.map(({ type, items }) => ({ type, lines: items })),
    differsInSecret: hidden || undefined,
  };
}
