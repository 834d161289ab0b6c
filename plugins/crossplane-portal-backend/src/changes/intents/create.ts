import {
  annotations,
  impliedFields,
  REDACTED,
  refusal,
  sameValue,
  validateName,
  validateSpec,
  type CreateRequest,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Definitions } from '../../index/Definitions';
import { refuse, RefusedError } from '../../model/errors';
import { stringAt } from '../../model/kubeObject';
import {
  authoredPart,
  forbiddenFieldsIn,
  machineryOf,
  withMachinery,
} from '../../model/machinery';
import { withLocks } from '../../model/offering/locks';
import { annotationsFor } from '../../model/portalAnnotations';
import {
  redactedPathsIn,
  scrubberOf,
  secretValuesIn,
} from '../../model/redaction';
import type { ResourceLocation } from '../../model/resource';
import { planSecrets } from '../../model/secretInputs';
import { newResource } from '../authorize';
import { checkCompositionChoice } from '../compositionChoice';
import { contextOf, type Intent, type Planning } from '../Intent';
import type { CreatePlan } from '../Plan';
import { checkExpiry } from './expiry';

function completeSpec(
  { placement: { shape }, address, xrd }: ResourceLocation,
  definitions: Definitions,
  given: JsonObject,
  composition?: string,
): JsonObject {
  let spec = given;
  if (composition) {
    const inSpec =
      stringAt(machineryOf(shape, spec), 'compositionRef', 'name') ??
      composition;
    if (inSpec !== composition)
      refuse(
        ['composition'],
        refusal('composition-contradicted', { composition: inSpec }),
      );
    const offered = definitions
      .compositionsOf(xrd)
      .some(({ name }) => name === composition);
    if (!offered)
      refuse(
        ['composition'],
        refusal('no-such-composition', {
          offering: address.offering,
          composition,
        }),
      );
    spec = withMachinery(shape, spec, {
      compositionRef: { name: composition },
    });
  }
  return { ...impliedFields(shape, address.name), ...spec };
}

/** Checks a request as far as that needs no API server, and builds the object that it asks for. */
function planCreate(
  request: CreateRequest,
  location: ResourceLocation,
  planning: Planning,
): CreatePlan {
  const { placement, address } = location;
  const planned = planSecrets(location, request);
  const { spec, errors: locked } = withLocks(
    placement.schema,
    completeSpec(
      location,
      planning.cluster.definitions,
      planned.spec,
      request.composition,
    ),
    contextOf(planning, address),
  );
  const badName = validateName(address.name, placement.version.maxNameLength);
  const errors = [
    ...(badName ? [{ path: ['name'], ...badName }] : []),
    ...forbiddenFieldsIn(placement, spec),
    ...redactedPathsIn(spec, ['spec']).map(path => ({
      path,
      ...refusal('masked-value-sent', { marker: REDACTED }),
    })),
    ...locked,
    ...validateSpec(placement.schema, authoredPart(placement, spec)).filter(
      ({ path }) => !locked.some(lock => sameValue(lock.path, path)),
    ),
  ];
  if (errors.length) throw new RefusedError(errors);
  checkCompositionChoice(planning, 'create', location, spec);

  const warnings = checkExpiry(planning, address, {}, request);
  if (planning.cluster.owners.isUnowned(address.namespace))
    warnings.push(
      `No team owns the namespace ${address.namespace}, so only admins can manage resources in it.`,
    );

  const wanted = Object.entries({
    ...annotationsFor(request),
    [annotations.requestedBy]: planning.access.caller.ref,
    [annotations.requestId]: request.requestId,
  });
  const metadata = {
    name: address.name,
    ...(placement.namespace && { namespace: placement.namespace }),
    annotations: Object.fromEntries(
      wanted.filter(
        (entry): entry is [string, string] => entry[1] !== undefined,
      ),
    ),
  };
  return {
    action: 'create',
    location,
    warnings,
    secrets: planned.secrets,
    scrub: scrubberOf([
      ...secretValuesIn(spec, placement.schema),
      ...planned.secrets.map(({ value }) => value),
    ]),
    manifest: {
      apiVersion: placement.type.apiVersion,
      kind: placement.type.kind,
      metadata,
      spec,
    },
  };
}

export function createIntent(request: CreateRequest): Intent<ResourceLocation> {
  return {
    action: 'create',
    order: { type: 'create', request },
    authorize: newResource(request),
    plan: (location, planning) => planCreate(request, location, planning),
  };
}
