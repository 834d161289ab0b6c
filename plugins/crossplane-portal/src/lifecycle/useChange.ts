import {
  PortalError,
  type ChangeResult,
  type PortalClient,
  type ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useMutation } from '@tanstack/react-query';
import { useNavigate } from 'react-router-dom';
import { heldChange } from '../api/heldChange';
import { usePortalClient } from '../api/hooks';
import { useLiveUpdates } from '../api/live/hooks';
import { queryKeys } from '../api/queryKeys';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import type { ChangeOutcome } from './OutcomeNotice';

export interface ChangeProps {
  resource: ResourceDetail;
  onOutcome: (outcome: ChangeOutcome) => void;
}

export interface Change {
  send: (client: PortalClient, reason?: string) => Promise<ChangeResult>;
  reason?: string;
  /** Said afterwards, for a change that leaves nothing to see. */
  done?: string;
}

/** Tells of a change that was sent. Whether it is applied, becomes a pull request or waits for approval is the backend's choice. */
export function useReportChange({ onOutcome }: ChangeProps) {
  const paths = usePaths();
  const navigate = useNavigate();
  return (result: ChangeResult, done?: string) => {
    const held = heldChange(result);
    if (held) navigate(paths.change(held));
    else
      onOutcome({
        warnings: result.warnings,
        ...('uid' in result ? { done } : { pullRequest: result.pullRequest }),
      });
  };
}

export function useChange(props: ChangeProps) {
  const client = usePortalClient();
  const live = useLiveUpdates();
  const report = useReportChange(props);
  return useMutation({
    mutationFn: (change: Change) => change.send(client, change.reason),
    onSuccess: (result, { done }) => report(result, done),
    onSettled: () => live.refresh(queryKeys.resource(props.resource)),
  });
}

/** For a change that is sent at a click, with no dialog: the page shows that it runs, and why it failed with a way to try again. */
export function useClickedChange(props: ChangeProps) {
  const { onOutcome } = props;
  const t = useT();
  const change = useChange(props);
  function send(title: string, what: Change & Pick<ChangeOutcome, 'isMoot'>) {
    onOutcome({ sending: t('lifecycle.sending', { title }) });
    change.mutateAsync(what).catch((error: Error) =>
      onOutcome({
        error,
        isMoot: what.isMoot,
        // The same request would get the same refusal.
        retry:
          error instanceof PortalError &&
          error.status < 500 &&
          error.status !== 429
            ? undefined
            : () => send(title, what),
      }),
    );
  }
  return { send, isPending: change.isPending };
}
