/*
 * Between a draft and an offering: what a new form starts with, which schema it is edited by, and
 * the request that it becomes. The request page and the template field share these, so that both
 * send the same.
 */

import {
  valueAt,
  type CreateRequest,
  type JsonObject,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useMemo } from 'react';
import { isProduction } from '../ui/EnvironmentBadge';
import { remarkOf } from '../ui/RemarkField';
import { placedInSpec, splitSpec } from './crossplaneFields';
import { emptyDraft, onExpiryOf, type Draft } from './draft';
import { completeSpec } from './editor/editorState';
import { withRedactedEmptied } from './emptied';
import { useFormValue, type Form } from './formState';
import { splitSecretInputs, withSecretInputs } from './secretInputs';
import { useOffering } from './useOffering';

export function requestOf(
  draft: Draft,
  offering: OfferingDetail,
): CreateRequest {
  return {
    cluster: offering.cluster,
    offering: offering.name,
    namespace: offering.namespaced ? draft.namespace : undefined,
    name: draft.name.trim(),
    version: draft.version,
    composition: draft.composition || undefined,
    components: draft.components.length > 0 ? draft.components : undefined,
    system: draft.system || undefined,
    expiresAt: draft.expiresAt || undefined,
    onExpiry: onExpiryOf(draft),
    reason: remarkOf(draft.reason),
    ...splitSecretInputs(
      {
        ...completeSpec(offering.schema, draft.spec),
        ...placedInSpec(draft.crossplaneFields, offering),
      },
      offering.secretInputs,
    ),
  };
}

/** The only one, or else the only one outside production. Production is never chosen for someone who has another. */
function firstNamespace({ namespaces, environments }: OfferingDetail): string {
  const safe = namespaces.filter(
    namespace => !isProduction(String(valueAt(environments, [namespace]))),
  );
  return [namespaces, safe].find(some => some.length === 1)?.[0] ?? '';
}

/** A new form with what a link or a template fills in. `copied` says that the spec is another resource's. */
export function firstDraft(
  offering: OfferingDetail,
  values: Partial<Draft>,
  copied = false,
): Draft {
  const { versions, compositions } = offering;
  const { spec, leftOut, ...parts } = splitSpec(
    values.spec ?? {},
    offering,
    copied ? 'copy' : 'request',
  );
  const composition = values.composition || parts.composition || '';
  const onlyChoice =
    compositions.length === 1 && compositions[0].name === composition;
  const version = versions.find(v => v.name === values.version)?.name;
  if (values.version && !version)
    leftOut.push({ field: values.version, why: 'notServed' });
  return {
    ...emptyDraft,
    ...values,
    namespace: values.namespace || firstNamespace(offering),
    version: version ?? offering.version,
    composition: copied && onlyChoice ? '' : composition,
    spec: withRedactedEmptied(spec) as JsonObject,
    crossplaneFields: parts.crossplaneFields,
    leftOut: [...(values.leftOut ?? []), ...leftOut],
  };
}

/** The offering for the version and namespace that the form holds, with the schema to edit by. */
export function useChosenOffering(form: Form, defaultOffering: OfferingDetail) {
  const version = useFormValue(form, 'version');
  const namespace = useFormValue(form, 'namespace');
  // The schema depends on the version, and the Compositions on the namespace.
  const chosen = useOffering(
    { cluster: defaultOffering.cluster, offering: defaultOffering.name },
    {
      version: version === defaultOffering.version ? undefined : version,
      namespace:
        defaultOffering.namespaced &&
        defaultOffering.namespaces.includes(namespace)
          ? namespace
          : undefined,
    },
    defaultOffering,
  );
  const detail = chosen.data ?? defaultOffering;
  const secretPaths = JSON.stringify(detail.secretInputs);
  const schema = useMemo(
    () => withSecretInputs(detail.schema, JSON.parse(secretPaths)),
    [detail.schema, secretPaths],
  );
  const offering = {
    ...detail,
    schema,
    namespaces: defaultOffering.namespaces,
    // Not that of the namespace before, while this one's is on its way.
    context:
      chosen.isCurrent || defaultOffering.namespaces.length === 1
        ? detail.context
        : undefined,
  };
  return { offering, error: chosen.error, refetch: chosen.refetch };
}
