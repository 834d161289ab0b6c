/*
 * Who an offering is published to. That decides who finds it and who requests it. Whoever has one
 * of its resources keeps all their rights to that.
 */
import { NotAllowedError } from '@backstage/errors';
import {
  refusal,
  type OfferingSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../index/Cluster';
import { noSuchOffering } from '../index/findOffering';
import { coded } from '../model/errors';
import type { Access } from './Access';

type Published = Pick<OfferingSummary, 'name' | 'draft' | 'audience'>;

/** It must tell a draft from an offering that has gone, whose resources' entities go too. */
const CATALOG_SUBJECT = 'plugin:catalog';

/** A service has no groups, and config names what it may request. */
export function isOfferedTo(access: Access, { draft, audience }: Published) {
  if (access.isAdmin) return true;
  if (draft) return false;
  return !audience || access.caller.kind === 'service' || access.isIn(audience);
}

export function isShownTo(access: Access, offering: Published): boolean {
  const { kind, ref } = access.caller;
  return (
    isOfferedTo(access, offering) ||
    (offering.draft
      ? kind === 'service' && ref === CATALOG_SUBJECT
      : access.isViewer)
  );
}

/** Whether its name is no secret from a caller: every summary of a resource has it. */
export function isKnownTo(
  access: Access,
  { definitions, objects }: Pick<Cluster, 'definitions' | 'objects'>,
  offering: string,
): boolean {
  const xrd = definitions.xrd(offering);
  return (
    !xrd ||
    isShownTo(access, xrd.summary) ||
    !!objects.defined(xrd.composite)?.collection.size
  );
}

/** The error for a caller to whom an offering is not published. */
export function notOffered(cluster: string, offering: Published): Error {
  const { name, draft, audience = [] } = offering;
  return draft
    ? noSuchOffering({ cluster, offering: name })
    : coded(
        NotAllowedError,
        audience.length
          ? refusal('offering-only-for-groups', {
              offering: name,
              groups: audience.join(', '),
            })
          : refusal('offering-only-for-admins', { offering: name }),
      );
}
