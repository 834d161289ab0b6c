import type {
  ChangeResult,
  PortalClient,
  ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useMutation } from '@tanstack/react-query';
import { usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { useLiveUpdates } from '../api/live/hooks';
import type { ChangeOutcome } from './OutcomeNotice';

export interface ChangeProps {
  resource: ResourceDetail;
  onOutcome: (outcome: ChangeOutcome) => void;
}

export interface Change {
  send: (client: PortalClient) => Promise<ChangeResult>;
  /** Said afterwards, for a change that leaves nothing to see. */
  done?: string;
}

/** Sends a change. Whether it is applied or becomes a pull request is the backend's choice. */
export function useChange({ resource, onOutcome }: ChangeProps) {
  const client = usePortalClient();
  const live = useLiveUpdates();
  return useMutation({
    mutationFn: (change: Change) => change.send(client),
    onSuccess: (result, { done }) =>
      onOutcome({
        warnings: result.warnings,
        ...('uid' in result ? { done } : { pullRequest: result.pullRequest }),
      }),
    onSettled: () => live.refresh(queryKeys.resource(resource)),
  });
}
