import type { KeyObject } from 'node:crypto';
import {
  formatPath,
  isCrossplaneField,
  refusal,
  sameValue,
  validateSpec,
  valueAt,
  type JsonObject,
  type ResourceAddress,
  type UpdateRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { annotationEdits, applyEdits, editsBetween } from '../../model/edits';
import { FieldConflictError, RefusedError } from '../../model/errors';
import { objectAt } from '../../model/kubeObject';
import {
  authoredPart,
  forbiddenFieldsIn,
  machineryOf,
  withMachinery,
} from '../../model/machinery';
import { maskedVersionsOf } from '../../model/maskedVersions';
import { mergeSpecs } from '../../model/merge';
import { mergeLinks } from '../../model/mergeLinks';
import { withLocks } from '../../model/offering/locks';
import type { Placement } from '../../model/placement';
import { annotationsFor } from '../../model/portalAnnotations';
import {
  redactSpec,
  scrubberOf,
  secretsExposedBy,
  secretValuesIn,
} from '../../model/redaction';
import type { LiveResource } from '../../model/resource';
import { existingResource } from '../authorize';
import { checkCompositionChoice } from '../compositionChoice';
import { contextOf, type Intent, type Planning } from '../Intent';
import type { UpdatePlan } from '../Plan';
import { checkExpiry } from './expiry';
import { requireNotDeleting } from './requireNotDeleting';

const CHOICE_FIELDS = [
  'compositionRef',
  'compositionSelector',
  'compositionRevisionRef',
];

/** Leaving out one of Crossplane's fields keeps it. Without its `compositionRef`, an XR could be composed anew. */
function keepingMachinery(
  { shape, schema }: Placement,
  base: JsonObject,
  spec: JsonObject,
): JsonObject {
  const kept = {
    ...Object.fromEntries(
      Object.entries(base).filter(([key]) => isCrossplaneField(schema, key)),
    ),
    ...spec,
  };
  return shape === 'modern' && base.crossplane
    ? withMachinery(shape, kept, {
        ...machineryOf(shape, base),
        ...machineryOf(shape, spec),
      })
    : kept;
}

/** `request.spec` is the whole spec as it should be, Crossplane's fields included. */
export function planEdit(
  request: UpdateRequest,
  resource: LiveResource,
  planning: Planning,
  maskKey: KeyObject,
): UpdatePlan {
  const { placement, spec: live, object } = resource;
  const { schema, shape } = placement;
  requireNotDeleting(resource);

  const wanted = request.spec;
  const shown = redactSpec(live, schema);
  const { unresolved, ...merge } = mergeSpecs(
    {
      base: request.base,
      wanted,
      live,
      shown,
      baseVersions: request.baseMaskedVersions,
      liveVersions:
        request.baseMaskedVersions &&
        maskedVersionsOf(maskKey, object.metadata.uid, { live, shown }),
    },
    schema,
  );
  const { links, ...linkMerge } = mergeLinks({
    base: request.baseLinks,
    wanted: request,
    live: resource.summary,
  });
  const conflicts = [...merge.conflicts, ...linkMerge.conflicts];
  const merged = objectAt(applyEdits({ spec: live }, merge.edits), 'spec');
  const context = contextOf(planning, resource.address);
  const { spec, errors: locked } = withLocks(schema, merged, context, live);
  const edits =
    spec === merged ? merge.edits : editsBetween(live, spec, ['spec']);
  const changed = (path: (string | number)[]) =>
    !sameValue(valueAt({ spec }, path), valueAt({ spec: live }, path));

  // No field of Crossplane's lies deeper than `spec.crossplane.resourceRefs`.
  const contested = new Set(
    conflicts.flatMap(path => [2, 3].map(n => formatPath(path.slice(0, n)))),
  );
  const forbidden = [
    ...forbiddenFieldsIn(placement, wanted),
    ...forbiddenFieldsIn(placement, live),
  ].filter(({ path }) => changed(path) || contested.has(formatPath(path)));
  if (forbidden.length) throw new RefusedError(forbidden);
  if (conflicts.length) {
    throw new FieldConflictError(
      conflicts.map(path => ({
        path,
        ...refusal('changed-by-another'),
      })),
    );
  }
  const errors = [
    ...locked,
    ...unresolved.map(path => ({
      path,
      ...refusal('retype-after-list-change'),
    })),
    ...secretsExposedBy({ live, sent: wanted, merged: spec }, schema).map(
      path => ({
        path,
        ...refusal('retype-exposed-value'),
      }),
    ),
    ...validateSpec(
      schema,
      authoredPart(placement, spec),
      authoredPart(placement, live),
    ),
  ];
  if (errors.length) throw new RefusedError(errors);
  if (
    CHOICE_FIELDS.some(
      key =>
        !sameValue(
          machineryOf(shape, spec)[key],
          machineryOf(shape, live)[key],
        ),
    )
  ) {
    const unchangedRevision = sameValue(
      machineryOf(shape, spec).compositionRevisionRef,
      machineryOf(shape, live).compositionRevisionRef,
    );
    // The old revision stays in the spec until Crossplane has seen the new Composition.
    const chosen = unchangedRevision
      ? withMachinery(shape, spec, { compositionRevisionRef: null })
      : spec;
    checkCompositionChoice(planning, 'update', resource, chosen);
  }

  return {
    action: 'update',
    resource,
    warnings: checkExpiry(planning, resource.address, resource.summary, links),
    edits: [...edits, ...annotationEdits(object, annotationsFor(links))],
    typedSecrets: secretValuesIn(wanted, schema),
    scrub: scrubberOf([
      ...secretValuesIn(live, schema),
      ...secretValuesIn(spec, schema),
    ]),
  };
}

/** Merges what the caller changed in a spec with what others have changed since they read it. */
export function editIntent(
  address: ResourceAddress,
  request: UpdateRequest,
  maskKey: KeyObject,
): Intent {
  return {
    action: 'edit',
    authorize: existingResource(address, request.uid, 'update'),
    plan: (resource, planning) =>
      planEdit(
        {
          ...request,
          spec: keepingMachinery(
            resource.placement,
            request.base,
            request.spec,
          ),
        },
        resource,
        planning,
        maskKey,
      ),
  };
}
