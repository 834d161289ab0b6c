import {
  PortalError,
  type DryRunResult,
  type Preview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useEffect, useRef, useState } from 'react';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { losesMore, type PreviewAnswer } from './verdict';

/** The backend gives up sooner by itself. This is for a call that gets no reply at all. */
const PATIENCE_MS = 90_000;
const REFUSALS = [403, 404, 409, 422];

export interface PreviewOptions {
  /** Stands for the values, and is compared by identity. Without it, nothing is asked. */
  values: unknown;
  /** The dry run of those very values, with its preview. */
  dryRun(
    signal: AbortSignal,
  ): Promise<Pick<DryRunResult, 'preview' | 'cost' | 'policies'>>;
  /** The resource that is changed. A new one has nothing to lose, so nothing holds it up. */
  name?: string;
}

interface Held {
  values: unknown;
  answer: PreviewAnswer;
  typed: string;
  /** Whether this answer took the place of one that was about to be acted on. */
  replaced?: boolean;
}

/**
 * A change's preview, and whether the change may be sent. The answer and the typed name belong to
 * the values that they were given for, so neither counts for any others. Leaving cancels the call.
 */
export function usePreview(options: PreviewOptions) {
  const { values, name } = options;
  const t = useT();
  const errorText = useErrorText();
  const [held, setHeld] = useState<Held>();
  const [attempt, setAttempt] = useState(0);
  const [rechecking, setRechecking] = useState(false);
  const leaving = useRef<AbortSignal>();

  async function ask(left: AbortSignal): Promise<PreviewAnswer> {
    // With no word from the backend, nothing says that an existing resource is safe.
    const none = (reason?: string): Preview => ({
      state: 'unavailable',
      reason,
      destructive: !!name,
      parts: [],
    });
    const call = new AbortController();
    const abort = () => call.abort();
    const timer = setTimeout(abort, PATIENCE_MS);
    left.addEventListener('abort', abort);
    try {
      const {
        preview = none(),
        cost,
        policies,
      } = await options.dryRun(call.signal);
      return { type: 'arrived', preview, cost, policies };
    } catch (error) {
      if (error instanceof PortalError && REFUSALS.includes(error.status))
        return { type: 'refused', error };
      const reason = call.signal.aborted
        ? t('preview.timedOut')
        : errorText(error as Error);
      return { type: 'arrived', preview: none(reason), retriable: true };
    } finally {
      clearTimeout(timer);
      left.removeEventListener('abort', abort);
    }
  }

  const latestAsk = useRef(ask);
  latestAsk.current = ask;
  useEffect(() => {
    if (values === undefined) return undefined;
    const leave = new AbortController();
    leaving.current = leave.signal;
    void latestAsk.current(leave.signal).then(answer => {
      if (!leave.signal.aborted) setHeld({ values, answer, typed: '' });
    });
    return () => {
      leave.abort();
      setHeld(undefined);
    };
  }, [values, attempt]);

  const current: Held =
    held && held.values === values
      ? held
      : { values, answer: { type: 'waiting' }, typed: '' };
  const { answer, typed } = current;
  const destructive =
    !!name && answer.type === 'arrived' && answer.preview.destructive;

  let hold: 'waiting' | 'refused' | 'unconfirmed' | undefined;
  if (name && answer.type !== 'arrived') hold = answer.type;
  else if (name && rechecking) hold = 'waiting';
  else if (destructive && typed.trim() !== name) hold = 'unconfirmed';

  /** Whether to send now. The resource or its Composition may have changed while the preview was read, so it is made once more. */
  async function confirm(): Promise<boolean> {
    const left = leaving.current;
    if (hold || !left) return false;
    if (!name || answer.type !== 'arrived' || answer.retriable) return true;
    setRechecking(true);
    const later = await ask(left);
    setRechecking(false);
    if (left.aborted) return false;
    // A refusal or an outage is for the write itself to report.
    if (
      later.type !== 'arrived' ||
      later.retriable ||
      !losesMore(answer.preview, later.preview)
    )
      return true;
    setHeld({ values, answer: later, typed: '', replaced: true });
    return false;
  }

  return {
    ...current,
    name,
    destructive,
    /** Why it cannot be sent yet. */
    hold,
    rechecking,
    confirm,
    type: (text: string) => setHeld({ ...current, typed: text }),
    retry: () => setAttempt(attempt + 1),
  };
}

export type Previewing = ReturnType<typeof usePreview>;
