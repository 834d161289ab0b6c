import {
  jsonObject,
  REDACTED,
  replaceSensitive,
  valueAt,
  type JsonSchema,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';

const draftShape = z.object({
  name: z.string(),
  namespace: z.string(),
  version: z.string(),
  composition: z.string(),
  components: z.array(z.string()),
  system: z.string(),
  expiresAt: z.string(),
  spec: jsonObject,
  /** For an edit, the spec that the changes were made to. */
  base: jsonObject.optional(),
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
  spec: {},
};

/** A draft's place in this tab's session storage, which a reload keeps. */
export function draftStorage(id: string) {
  const key = `crossplane-portal/draft/${id}`;
  // Storage can be switched off or full. The form then works without a draft.
  function attempt<Result>(access: () => Result): Result | undefined {
    try {
      return access();
    } catch {
      return undefined;
    }
  }
  return {
    load: () =>
      attempt(() =>
        draftShape.parse(JSON.parse(sessionStorage.getItem(key) ?? '')),
      ),
    save(draft: Draft, schema: JsonSchema) {
      // In an edit, dropping a password would ask for its removal.
      const spec = replaceSensitive(schema, draft.spec, (value, path) =>
        [value, valueAt(draft.base, path)].includes(REDACTED)
          ? REDACTED
          : undefined,
      );
      const kept = draftShape.parse({ ...draft, spec });
      attempt(() => sessionStorage.setItem(key, JSON.stringify(kept)));
    },
    clear: () => attempt(() => sessionStorage.removeItem(key)),
  };
}

export type DraftStorage = ReturnType<typeof draftStorage>;
