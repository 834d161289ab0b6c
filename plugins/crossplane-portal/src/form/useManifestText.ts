import {
  sameValue,
  type JsonValue,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useRef } from 'react';
import { useT } from '../translation';
import { emptyDraft, type Draft, type LeftOut } from './draft';
import type { Form } from './formState';
import { manifestOf, readManifest, type Stated } from './manifest';
import { ManifestError } from './ManifestError';
import { useStore } from './store';
import { useYamlText } from './useYamlText';

const IDENTITY = ['name', 'namespace', 'version'] as const;
const OPTIONAL = [
  'composition',
  'components',
  'system',
  'expiresAt',
  'onExpiry',
] as const;

/**
 * A form's draft as the text of a manifest. The inputs around the text can change while it is
 * unreadable, so a text sets one of their fields only when it says something new about it.
 */
export function useManifestText(
  form: Form,
  offering: OfferingDetail,
  masked: boolean,
) {
  const t = useT();
  const draft = useStore(form, state => state);
  const lastRead = useRef<{ stated: Stated; leftOut: LeftOut[] }>({
    stated: draft,
    leftOut: [],
  });

  function take(value: JsonValue | undefined) {
    const now = form.get();
    const read = readManifest(value, now, offering);
    const before = lastRead.current;
    const change: Partial<Draft> = { ...read.change };
    for (const key of [...IDENTITY, ...OPTIONAL]) {
      if (sameValue(read.stated[key], before.stated[key])) delete change[key];
    }
    // What an earlier text lost stays named, although the text that replaced it no longer has it.
    const known = new Set(
      [...before.leftOut, ...read.leftOut].map(({ field }) => field),
    );
    const earlier = (now.leftOut ?? []).filter(
      ({ field }) => !known.has(field),
    );
    lastRead.current = read;
    form.change({ ...change, leftOut: [...earlier, ...read.leftOut] });
  }

  const manifest = manifestOf(draft, offering, masked);
  const yaml = useYamlText(
    manifest,
    value => {
      try {
        take(value);
        return { value: manifestOf(form.get(), offering, masked) };
      } catch (error) {
        if (!(error instanceof ManifestError)) throw error;
        // Each message takes its own values, which one call cannot be typed for.
        const key = `form.yaml.${error.problem}` as 'form.yaml.notAManifest';
        return { error: t(key, error.values as object) };
      }
    },
    { keepUnreadable: true },
  );

  const { stated } = lastRead.current;
  const overruled = [
    ...IDENTITY.filter(key => (stated[key] ?? draft[key]) !== draft[key]),
    ...OPTIONAL.filter(
      key => !sameValue(stated[key] ?? emptyDraft[key], draft[key]),
    ),
  ];
  return {
    ...yaml,
    manifest,
    /** The fields whose own input says something else than the text, and counts. */
    overruled: yaml.isTyped && !yaml.error ? overruled : [],
    onChange(text: string) {
      if (!yaml.isTyped) lastRead.current = { stated: draft, leftOut: [] };
      yaml.onChange(text);
    },
  };
}
