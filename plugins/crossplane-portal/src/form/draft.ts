import {
  jsonObject,
  resourceLinks,
  type JsonSchema,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { withSecretsEmptied } from './emptied';

const leftOutShape = z.object({
  field: z.string(),
  why: z.enum([
    'managed',
    'notSettable',
    'externalName',
    'notEditable',
    'malformed',
    'notCopied',
    'notCarried',
    'notServed',
  ]),
});

/** Something that pasted YAML or a link held, and that the request will not. */
export type LeftOut = z.infer<typeof leftOutShape>;

const sending = z.object({
  name: z.string(),
  namespace: z.string(),
  requestId: z.string().optional(),
  withSecrets: z.boolean().optional(),
});
export type Sending = z.infer<typeof sending>;

const draftShape = z.object({
  name: z.string(),
  namespace: z.string(),
  version: z.string(),
  composition: z.string(),
  components: z.array(z.string()),
  system: z.string(),
  expiresAt: z.string(),
  /** It counts only together with `expiresAt`. */
  onExpiry: z.enum(['', 'delete']).default(''),
  reason: z.string().optional(),
  spec: jsonObject,
  /** Crossplane's own fields of a new resource's spec, other than the Composition. */
  crossplaneFields: jsonObject.optional(),
  leftOut: z.array(leftOutShape).optional(),
  /** For an edit, the spec that the changes were made to. */
  base: jsonObject.optional(),
  baseLinks: resourceLinks.optional(),
  baseMaskedVersions: jsonObject.optional(),
  /** The latest sending that has had no answer, and so may have been carried out. */
  unconfirmed: sending.optional(),
});

/** Everything that the user enters. An empty string stands for "not set". */
export type Draft = z.infer<typeof draftShape>;

export const emptyDraft: Draft = {
  name: '',
  namespace: '',
  version: '',
  composition: '',
  components: [],
  system: '',
  expiresAt: '',
  onExpiry: '',
  spec: {},
};

export const onExpiryOf = ({ expiresAt, onExpiry }: Draft) =>
  (expiresAt && onExpiry) || undefined;

const PREFIX = 'crossplane-portal/draft/';
const prefixOf = (user: string) => `${PREFIX}${encodeURIComponent(user)}/`;

/** Storage can be switched off or full. The form then works without a draft. */
function attempt<Result>(access: () => Result): Result | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

/** Session storage outlives a sign-out. */
export function removeDraftsOfOthers(user: string): void {
  attempt(() =>
    Object.keys(sessionStorage)
      .filter(key => key.startsWith(PREFIX) && !key.startsWith(prefixOf(user)))
      .forEach(key => sessionStorage.removeItem(key)),
  );
}

/** The place of one user's draft in this tab's session storage, which a reload keeps. */
export function draftStorage(user: string, id: string) {
  const key = `${prefixOf(user)}${id}`;
  return {
    load: () =>
      attempt(() =>
        draftShape.parse(JSON.parse(sessionStorage.getItem(key) ?? '')),
      ),
    save(draft: Draft, schema: JsonSchema) {
      const spec = withSecretsEmptied(schema, draft.spec);
      const kept = draftShape.parse({ ...draft, spec });
      attempt(() => sessionStorage.setItem(key, JSON.stringify(kept)));
    },
    clear: () => attempt(() => sessionStorage.removeItem(key)),
  };
}

/** Likewise for a text that is being edited. It counts only for the `original` that it was begun from. */
export function textStorage(user: string, id: string, original: string) {
  const key = `${prefixOf(user)}${id}`;
  const saved = z.object({ original: z.literal(original), text: z.string() });
  return {
    load: () =>
      attempt(
        () => saved.parse(JSON.parse(sessionStorage.getItem(key) ?? '')).text,
      ),
    save: (text: string) =>
      attempt(() =>
        sessionStorage.setItem(key, JSON.stringify({ original, text })),
      ),
  };
}

export type DraftStorage = ReturnType<typeof draftStorage>;
