import {
  placeholdersIn,
  REDACTED,
  type Cause,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useCallback } from 'react';
import { isKnownCause, isQuoted, nextStepFor } from './reasons/causeAdvice';
import { causeMessages } from './reasons/causes';
import { useReasonText, type ReasonKey } from './reasons/useReasonText';

export interface CauseText {
  sentence: string;
  /** The object's own words, without quotation marks. */
  quote?: string;
  nextStep?: string;
}

/** A cause in plain words. One that this version cannot put into those keeps the backend's sentence. */
export function useCauseText(): (cause: Cause) => CauseText {
  const text = useReasonText();
  return useCallback(
    cause => {
      const { code, message, params = {} } = cause;
      if (!isKnownCause(code)) return { sentence: message };
      const english: Record<string, string> = causeMessages[code];
      const variant = Object.hasOwn(english, params.case)
        ? params.case
        : 'sentence';
      if (placeholdersIn(english[variant]).some(name => !params[name]))
        return { sentence: message };
      const step = nextStepFor(code, cause);
      return {
        sentence: text(`causes.${code}.${variant}` as ReasonKey, params),
        quote:
          isQuoted(code) && params.quote !== REDACTED
            ? params.quote
            : undefined,
        nextStep: step && text(`nextSteps.${step}`, params),
      };
    },
    [text],
  );
}

/** A few words for a summary's `causeCode`. */
export function useCauseTitle(): (
  code: string | undefined,
) => string | undefined {
  const text = useReasonText();
  return useCallback(
    code => (isKnownCause(code) ? text(`causes.${code}.title`) : undefined),
    [text],
  );
}
