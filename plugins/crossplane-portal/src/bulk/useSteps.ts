import type { ResourceSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useEffect, useRef, useState } from 'react';
import { usePortalClient } from '../api/hooks';
import { useLiveUpdates } from '../api/live/hooks';
import { queryKeys } from '../api/queryKeys';
import { planStep, type BulkAction, type Step } from './steps';

const CHECKING: Step = { state: 'checking' };

/**
 * Plans an action for each resource in turn, and then sends the planned ones in turn. One that
 * fails holds up no other. Leaving stops it after the call that is under way.
 */
export function useSteps(resources: ResourceSummary[], action: BulkAction) {
  const client = usePortalClient();
  const live = useLiveUpdates();
  const [known, setKnown] = useState<Record<string, Step>>({});
  const [isSending, setSending] = useState(false);
  const [hasSent, setHasSent] = useState(false);
  const left = useRef(new AbortController().signal);
  const set = ({ uid }: ResourceSummary, step: Step) =>
    setKnown(before => ({ ...before, [uid]: step }));
  const stepOf = ({ uid }: ResourceSummary) => known[uid] ?? CHECKING;

  async function plan(some: ResourceSummary[]) {
    const signal = left.current;
    for (const resource of some) set(resource, CHECKING);
    for (const resource of some) {
      const step = await planStep(client, resource, action).catch(
        (error: Error): Step => ({ state: 'refused', error }),
      );
      if (signal.aborted) return;
      set(resource, step);
    }
  }

  const planAll = useRef(() => plan(resources));
  useEffect(() => {
    const leave = new AbortController();
    left.current = leave.signal;
    void planAll.current();
    return () => leave.abort();
  }, []);

  async function send(reason?: string) {
    setSending(true);
    setHasSent(true);
    for (const resource of resources) {
      const step = stepOf(resource);
      if (step.state !== 'planned' || left.current.aborted) continue;
      set(resource, { state: 'sending' });
      set(
        resource,
        await step
          .send(reason)
          .catch((error: Error): Step => ({ state: 'failed', error })),
      );
      live.refresh(queryKeys.resource(resource));
    }
    setSending(false);
  }

  const inState = (...states: Step['state'][]) =>
    resources.filter(resource => states.includes(stepOf(resource).state));
  return {
    stepOf,
    inState,
    isSending,
    hasSent,
    send,
    /** A write that failed may have been carried out all the same, so it is planned anew rather than sent again. */
    retry: () => plan(inState('refused', 'failed')),
  };
}
