/*
 * The state of a request or edit form: the draft, and what is known to be wrong with the fields
 * around the spec. Errors inside the spec belong to `editor/`. A server's error stays on its field
 * until the user changes that field.
 */

import {
  createRequest,
  validateName,
  type FieldError,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { useT } from '../translation';
import type { ErrorText } from '../translation/useErrorText';
import { emptyDraft, type Draft } from './draft';
import { createStore, useStore } from './store';

export interface FormState extends Draft {
  /** Whether the user has tried to go on, after which missing values are errors. */
  attempted: boolean;
  /** A date input gives no value at all for a date that is partly typed. */
  expiryUnfinished: boolean;
  /** The server's errors for the fields around the spec. */
  refused: Partial<Record<keyof Draft, string>>;
}

export function createForm(draft: Draft) {
  const store = createStore<FormState>({
    ...draft,
    attempted: false,
    expiryUnfinished: false,
    refused: {},
  });
  const edits = createStore({});
  return {
    ...store,
    /** Follows what the user changes, and nothing else. */
    onChange: edits.subscribe,
    change(change: Partial<Draft>) {
      const state = store.get();
      const refused = { ...state.refused };
      for (const key of Object.keys(change) as (keyof Draft)[]) {
        if (change[key] === state[key]) continue;
        delete refused[key];
        // A name is taken, and a Composition allowed, in one namespace.
        if (key === 'namespace') {
          delete refused.name;
          delete refused.composition;
        }
      }
      const expiryUnfinished = state.expiryUnfinished && !change.expiresAt;
      store.set({ ...change, refused, expiryUnfinished });
      edits.set({});
    },
  };
}

export type Form = ReturnType<typeof createForm>;

export function useFormValue<Key extends keyof FormState>(
  form: Form,
  key: Key,
) {
  return useStore(form, state => state[key]);
}

export function fieldOfError({ path }: FieldError): keyof Draft | undefined {
  const [key] = path[0] === 'metadata' ? path.slice(1) : path;
  return (Object.keys(emptyDraft) as (keyof Draft)[]).find(k => k === key);
}

export function nameProblem(
  { name }: Draft,
  offering: OfferingDetail,
  errorText: ErrorText = error => error.message,
) {
  const problem = validateName(name.trim(), offering.maxNameLength);
  return problem && errorText(problem);
}

export function namespaceProblem(
  { namespace }: Draft,
  offering: OfferingDetail,
  t: ReturnType<typeof useT>,
) {
  if (!offering.namespaced || offering.namespaces.includes(namespace)) {
    return undefined;
  }
  if (namespace) return t('form.namespaceClosed');
  return t(
    `form.${offering.environments ? 'environment' : 'namespace'}Missing`,
  );
}

export function compositionProblem(
  { composition, crossplaneFields }: Draft,
  offering: OfferingDetail,
  t: ReturnType<typeof useT>,
) {
  const { compositions } = offering;
  if (composition) {
    const chosen = compositions.find(({ name }) => name === composition);
    return chosen
      ? chosen.problem
      : t('form.compositionUnknown', { name: composition });
  }
  // Only the backend can tell which Composition a selector leads to.
  if (crossplaneFields?.compositionSelector) return undefined;
  const taken = compositions.find(one => one.enforced || one.default);
  const candidates = taken ? [taken] : compositions;
  return candidates.every(({ problem }) => problem)
    ? candidates[0]?.problem
    : undefined;
}

/** Whether the fields that only a new resource has hold it back. */
export function hasIdentityProblem(
  draft: Draft,
  offering: OfferingDetail,
  t: ReturnType<typeof useT>,
): boolean {
  return !!(
    nameProblem(draft, offering) ||
    namespaceProblem(draft, offering, t) ||
    compositionProblem(draft, offering, t)
  );
}

export const isExpiry = (text: string) =>
  createRequest.shape.expiresAt.safeParse(text).success;

/** `stored` is the expiry that an edited resource has. It may stay although it has passed, unless the edit would then have it deleted. */
export function expiryProblem(
  { expiresAt, onExpiry, baseLinks, expiryUnfinished }: FormState,
  stored: string | undefined,
  t: ReturnType<typeof useT>,
) {
  if (expiryUnfinished) return t('form.expiryUnfinished');
  if (!expiresAt) return undefined;
  const passed = Date.parse(expiresAt) <= Date.now();
  if (expiresAt === stored)
    return passed && onExpiry && !baseLinks?.onExpiry
      ? t('form.expiryDeletesNow')
      : undefined;
  if (!isExpiry(expiresAt)) return t('form.expiryNotADate');
  return passed ? t('form.expiryPast') : undefined;
}
