/*
 * Between a draft and the value of the template field. The scaffolder stores and shows a task's
 * parameters, so passwords are taken out of the value and travel as task secrets.
 */

import {
  hideSecrets,
  restoreSecrets,
  templateRequest,
  type JsonObject,
  type JsonValue,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import type { Draft } from '../form/draft';
import { withValue } from '../form/editor/specEdits';
import { EMPTIED } from '../form/emptied';
import { firstDraft, requestOf } from '../form/request';

// A step can be left with Back while these are unfinished. The form judges them.
const looseRequest = templateRequest.extend({
  namespace: z.string().optional(),
  composition: z.string().optional(),
  expiresAt: z.string().optional(),
});

/** What the field gives the wizard for a draft, and the task secrets that go with it. */
export function fieldValueOf(
  draft: Draft,
  offering: OfferingDetail,
  field: string,
) {
  const whole = requestOf(draft, offering);
  const version = offering.versions.length > 1 ? whole.version : undefined;
  const { request, secrets } = hideSecrets(
    { ...whole, version },
    offering.schema,
    field,
  );
  // Through JSON, so that the wizard's review has no rows for what is undefined.
  return { value: JSON.parse(JSON.stringify(request)) as JsonObject, secrets };
}

/** The way back: for a step that is opened again, and for a value from the template's default or a link. */
export function draftOf(
  value: JsonObject | undefined,
  offering: OfferingDetail,
  secrets: Record<string, string>,
) {
  const { request, missing } = restoreSecrets(
    looseRequest.safeParse(value).data ?? {},
    secrets,
    EMPTIED,
  );
  const {
    cluster: _cluster,
    offering: _offering,
    secretInputs = [],
    ...values
  } = request;
  const spec = secretInputs.reduce<JsonValue | undefined>(
    (result, input) =>
      withValue(undefined, result, input.path.slice(1), input.value),
    values.spec ?? {},
  );
  return {
    draft: firstDraft(offering, { ...values, spec: spec as JsonObject }),
    missing,
  };
}
