import { reword } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useCallback } from 'react';
import { useReasonText } from './reasons/useReasonText';

/** Takes an error, a field error or a refusal. */
export type ErrorText = (error: {
  message: string;
  code?: unknown;
  params?: unknown;
}) => string;

/** What Chrome, Firefox and Safari say when `fetch` gets no reply. Some add the host. */
const FETCH_FAILED =
  /^(Failed to fetch|NetworkError when attempting to fetch resource\.|Load failed)( \(.*\))?$/;

/** An error's sentence in the user's language, or its own message where it has no known code. */
export function useErrorText(): ErrorText {
  const text = useReasonText();
  return useCallback(
    error =>
      error.code === undefined && FETCH_FAILED.test(error.message)
        ? text('unreachable')
        : reword(error, (code, values) => text(`refusals.${code}`, values)),
    [text],
  );
}
