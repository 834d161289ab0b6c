import { useTranslationRef } from '@backstage/frontend-plugin-api';
import { useCallback } from 'react';
import { crossplanePortalReasonsTranslationRef } from '.';

export type ReasonKey = keyof typeof crossplanePortalReasonsTranslationRef.T;

type Values = Record<string, string>;

/** The ref's own type asks for each key's params, and here the key is only known at run time. */
type Translate = (key: ReasonKey, options: { replace: Values }) => string;

/** Characters for private use, which no translation has. */
const markerFor = (index: number) => `\uE000${index}\uE001`;
const MARKER = /\uE000(\d+)\uE001/g;

/**
 * Translates with values that anyone may have written. i18next would take a `{{name}}` in one
 * value for the place of another, so it sees only markers, and the values go in afterwards.
 */
export function useReasonText(): (key: ReasonKey, values?: Values) => string {
  const { t } = useTranslationRef(crossplanePortalReasonsTranslationRef);
  return useCallback(
    (key, values = {}) => {
      const texts = Object.values(values);
      const replace = Object.fromEntries(
        Object.keys(values).map((name, index) => [name, markerFor(index)]),
      );
      return (t as unknown as Translate)(key, { replace }).replace(
        MARKER,
        (_, index: string) => texts[Number(index)],
      );
    },
    [t],
  );
}
