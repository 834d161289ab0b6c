/*
 * The draft of an edit. It holds what was read beside what is wanted, so only its differences are
 * ever sent, however old it is.
 */

import {
  linksOf,
  sameValue,
  type JsonObject,
  type JsonSchema,
  type ResourceDetail,
  type ResourceLinks,
  type UpdateRequest,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { remarkOf } from '../ui/RemarkField';
import { emptyDraft, onExpiryOf, type Draft } from './draft';
import { completeSpec } from './editor/editorState';
import { authoredSpec } from './crossplaneFields';
import { rebaseChanges, type Rebased } from './rebase';
import { changedPaths } from './specDiff';

/** An edit that changes nothing yet. */
export function editDraftOf(
  resource: ResourceDetail,
  schema: JsonSchema,
): Draft {
  const spec = authoredSpec(resource.spec, schema);
  const { name, namespace, version } = resource;
  return {
    ...emptyDraft,
    ...linksOf(resource),
    name,
    namespace,
    version,
    spec,
    base: spec,
    baseLinks: linksOf(resource),
    baseMaskedVersions: resource.maskedVersions,
  };
}

const wantedLinks = (draft: Draft) =>
  linksOf({ ...draft, onExpiry: onExpiryOf(draft) });

const readIn = (draft: Draft) => ({
  spec: draft.base ?? {},
  ...(draft.baseLinks ? linksOf(draft.baseLinks) : wantedLinks(draft)),
});

/** What was read, and what is wanted. */
export function sidesOf(draft: Draft, schema: JsonSchema) {
  return {
    before: readIn(draft),
    after: { spec: completeSpec(schema, draft.spec), ...wantedLinks(draft) },
  };
}

export function updateRequestOf(
  uid: string,
  draft: Draft,
  schema: JsonSchema,
): UpdateRequest {
  const { before, after } = sidesOf(draft, schema);
  const changed = (field: keyof ResourceLinks) =>
    !sameValue(before[field], after[field]);
  return {
    uid,
    base: before.spec,
    spec: after.spec,
    baseLinks: linksOf(before),
    baseMaskedVersions: draft.baseMaskedVersions,
    ...(changed('components') && { components: draft.components }),
    ...(changed('system') && { system: draft.system || null }),
    ...(changed('expiresAt') && { expiresAt: draft.expiresAt || null }),
    ...(changed('onExpiry') && { onExpiry: after.onExpiry ?? null }),
    reason: remarkOf(draft.reason),
  };
}

export interface RebasedDraft extends Omit<Rebased, 'value'> {
  draft: Draft;
  /** What has changed in the resource since the draft was begun. */
  movedOn: ValuePath[];
}

/** The differences that `draft` holds, on top of an edit that starts from a later read. */
export function rebaseDraft(
  draft: Draft,
  later: Draft,
  schema: JsonSchema,
): RebasedDraft {
  const [base, latest] = [draft, later].map(readIn);
  const [before, now] = [draft, later].map(({ baseMaskedVersions }) => ({
    spec: baseMaskedVersions ?? later.baseMaskedVersions ?? {},
  }));
  const { value, ...clashes } = rebaseChanges(
    {
      base,
      mine: { spec: draft.spec, ...wantedLinks(draft) },
      latest,
      versions: [before, now],
    },
    {
      properties: {
        spec: schema,
        components: { 'x-kubernetes-list-type': 'set' },
      },
    },
  );
  const { base: spec, baseLinks, baseMaskedVersions } = later;
  const { components, system, expiresAt, onExpiry } = emptyDraft;
  return {
    ...clashes,
    movedOn: [...changedPaths(base, latest), ...changedPaths(before, now)],
    draft: {
      ...draft,
      ...{ components, system, expiresAt, onExpiry },
      ...(value as JsonObject),
      base: spec,
      baseLinks,
      baseMaskedVersions,
    },
  };
}

/** Whether saving it would undo something that someone else did. */
export const hasClashes = ({ replaced, masked }: RebasedDraft) =>
  replaced.length + masked.length > 0;
