/*
 * A manifest as an intent: a create where the resource is absent, and else an edit from the spec
 * that it has when the change gets its turn.
 */
import type { KeyObject } from 'node:crypto';
import { ConflictError } from '@backstage/errors';
import {
  destructionWarning,
  formatPath,
  linksOf,
  refusal,
  type ApplyQuery,
  type ChangedField,
  type Preview,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { declaredLinks } from '../../model/declared/declaredLinks';
import { declaredSpec } from '../../model/declared/declaredSpec';
import type { Manifest } from '../../model/declared/readManifest';
import { coded } from '../../model/errors';
import { maskedSpec } from '../../model/history/settings';
import type { KubeObject } from '../../model/kubeObject';
import { placementOf } from '../../model/placement';
import { shownSpec, type ResourceLocation } from '../../model/resource';
import type { Xrd } from '../../model/xrd';
import { existingResource } from '../authorize';
import { digestOf } from '../delivery/git/digest';
import { diffTo } from '../history/describe';
import type { Intent } from '../Intent';
import { wantedBy, type Plan } from '../Plan';
import { previewIdOf } from '../preview/previewIdOf';
import { createIntent } from './create';
import { planEdit } from './edit';

const MOST_NAMED = 10;

function warningOf<Planned extends Plan>(plan: Planned, more: string[]) {
  const own = ('warnings' in plan && plan.warnings) || [];
  return { ...plan, warnings: [...own, ...more] };
}

export function declaredCreateIntent(
  address: ResourceAddress,
  xrd: Xrd,
  manifest: Manifest,
): Intent<ResourceLocation> {
  const { spec } = manifest;
  const { links, warnings } = declaredLinks(manifest, {});
  const placement = placementOf(xrd, address.namespace);
  const masked = placement ? maskedSpec(placement, spec) : {};
  // With an id, two sendings at once make one resource and one record. It is stored, so it rests on no masked value.
  const requestId = `apply-${digestOf([masked, linksOf(links)])}`;
  const intent = createIntent({
    ...address,
    ...linksOf(links),
    spec,
    requestId,
  });
  return {
    ...intent,
    plan: (location, planning) =>
      warningOf(intent.plan(location, planning), warnings),
  };
}

/**
 * What a caller gives to let a destructive edit through. With the generation in it, an id that stays
 * in a pipeline does not delete what someone has put back since.
 */
export const declaredPreviewId = (
  { uid, generation }: KubeObject['metadata'],
  tried: { diff?: ChangedField[]; preview?: Preview },
) => previewIdOf([uid, generation, tried.diff], tried);

export function declaredEditIntent(
  { uid, ...address }: ResourceAddress & { uid: string },
  manifest: Manifest,
  options: Pick<ApplyQuery, 'replaceMasked'>,
  maskKey: KeyObject,
): Intent {
  return {
    action: 'edit',
    authorize: existingResource(address, uid, 'update'),
    plan(resource, planning) {
      const { placement, xrd, object } = resource;
      const { links, warnings } = declaredLinks(manifest, object.json);
      const base = shownSpec(resource);
      const { spec, unwritten } = declaredSpec(
        manifest.spec,
        { placement, actions: xrd.actions, shown: base },
        options,
      );
      const { system = null, expiresAt = null, onExpiry = null } = links;
      const request = { ...links, system, expiresAt, onExpiry };
      const kept = unwritten
        .slice(0, MOST_NAMED)
        .map(
          path =>
            `${formatPath(path)} is masked, so it keeps the value that it has. To write the manifest's, add replaceMasked=true.`,
        );
      return warningOf(
        planEdit({ ...request, uid, base, spec }, resource, planning, maskKey),
        [...warnings, ...kept],
      );
    },
  };
}

/** Nobody reviews a script's change, so one that is destructive needs the id of its own preview. */
export function unlessDestructive(intent: Intent, accepted?: string): Intent {
  return {
    ...intent,
    async review(preview, plan) {
      const warning = destructionWarning(preview);
      const previewId = declaredPreviewId(plan.resource.object.metadata, {
        diff: diffTo(plan, wantedBy(plan)),
        preview,
      });
      if (warning && previewId !== accepted)
        throw coded(
          ConflictError,
          refusal('apply-destructive', { warning, previewId }),
        );
    },
  };
}
