import {
  PortalError,
  type ChangeResult,
  type DryRunResult,
  type FieldError,
  type WriteResult,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useRef, useState } from 'react';
import { useErrorText } from '../translation/useErrorText';
import type { Draft, Sending } from './draft';
import { fieldOfError, type Form } from './formState';

export type Send = (
  draft: Draft,
  query: { dryRun: boolean; preview?: boolean },
  signal?: AbortSignal,
) => Promise<WriteResult>;

interface SubmissionState {
  /** What passed the dry run. It is this draft that is sent, whatever was typed since, but for the reason. */
  reviewed?: { draft: Draft; result: DryRunResult };
  specErrors: FieldError[];
  /** A failure, or the part of a refusal, that no field can show. */
  failure?: Error;
  /** The paths and messages that go with `failure`. */
  unplaced: FieldError[];
}

const initialState: SubmissionState = { specErrors: [], unplaced: [] };

function fieldErrorsOf(error: Error, editing: boolean): FieldError[] {
  if (!(error instanceof PortalError)) return [];
  const nameTaken =
    error.status === 409 && !editing && !error.fieldErrors.length;
  return nameTaken
    ? [
        {
          path: ['name'],
          message: error.message,
          code: error.code,
          params: error.params,
        },
      ]
    : error.fieldErrors;
}

/** Whether someone else has changed a field that the edit changes. Other 409s name no field. */
export const isConflict = (error: Error | undefined) =>
  error instanceof PortalError &&
  error.status === 409 &&
  error.fieldErrors.length > 0;

/** Whether a write may have been carried out all the same. Only the backend's own plain 503 rules that out, and a proxy's does not. */
const leavesOpen = (error: unknown) =>
  !(error instanceof PortalError) ||
  (error.status >= 500 && error.name !== 'ServiceUnavailableError');

/** The dry run and the real request, and where each refusal belongs. */
export function useSubmission(options: {
  form: Form;
  send: Send;
  /** What a request can be recognized by, should its answer be lost. */
  identify?(draft: Draft): Partial<Sending>;
  onRefused(): void;
  onDone(result: ChangeResult): void;
}) {
  const { form } = options;
  const errorText = useErrorText();
  const [state, setState] = useState(initialState);
  const [busy, setBusy] = useState(false);
  const [unconfirmed, setUnconfirmed] = useState(form.get().unconfirmed);
  const running = useRef(false);

  function refuse(error: Error) {
    const editing = !!form.get().base;
    const errors = fieldErrorsOf(error, editing);
    const placed = errors.filter(e => {
      const field = fieldOfError(e);
      if (field === 'spec') return e.path.length > 1;
      return (
        field &&
        (!editing ||
          ['components', 'system', 'expiresAt', 'onExpiry'].includes(field))
      );
    });
    const unplaced = errors.filter(e => !placed.includes(e));
    const whole =
      placed.length === 0 ||
      unplaced.length > 0 ||
      (editing && isConflict(error));
    form.set({
      refused: Object.fromEntries(
        placed.map(e => [fieldOfError(e), errorText(e)]),
      ),
    });
    // After a lost reply the review stays, so that a retry is the very same request.
    const lost = !(error instanceof PortalError) || error.status >= 500;
    setState(({ reviewed }) => ({
      reviewed: lost ? reviewed : undefined,
      specErrors: placed.filter(e => e.path[0] === 'spec'),
      failure: whole ? error : undefined,
      unplaced,
    }));
    options.onRefused();
  }

  async function run(draft: Draft, dryRun: boolean) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    if (!dryRun) {
      // Noted in the draft beforehand, since a reload loses the answer too.
      const { name, namespace } = draft;
      form.change({
        unconfirmed: {
          name: name.trim(),
          namespace,
          ...options.identify?.(draft),
        },
      });
    }
    try {
      // The review shows the dry run at once, and asks for the preview by itself.
      const query = dryRun ? { dryRun, preview: false } : { dryRun };
      const result = await options.send(draft, query);
      if ('manifest' in result) {
        form.set({ refused: {} });
        setState({ ...initialState, reviewed: { draft, result } });
      } else {
        options.onDone(result);
      }
    } catch (error) {
      if (!dryRun && !leavesOpen(error)) form.change({ unconfirmed });
      setUnconfirmed(form.get().unconfirmed);
      refuse(error instanceof Error ? error : new Error(String(error)));
    } finally {
      running.current = false;
      setBusy(false);
    }
  }

  return {
    ...state,
    busy,
    unconfirmed,
    review: () => run(form.get(), true),
    submit: () =>
      state.reviewed &&
      run({ ...state.reviewed.draft, reason: form.get().reason }, false),
    /** The dry run again, with its preview. A field that has come to be refused since ends the review. */
    async preview(signal: AbortSignal) {
      if (!state.reviewed) return {};
      try {
        return await options.send(
          state.reviewed.draft,
          { dryRun: true },
          signal,
        );
      } catch (error) {
        if (
          error instanceof PortalError &&
          error.fieldErrors.length &&
          !signal.aborted &&
          !running.current
        )
          refuse(error);
        throw error;
      }
    },
    reset: () => setState(initialState),
  };
}
