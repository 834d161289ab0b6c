/*
 * The queries of the fleet's pages. The stream carries none of this, so each is read again
 * while it is shown: every second for a job that runs, and otherwise every few.
 */
import type {
  Impact,
  ImpactRequest,
  OfferingAddress,
  PortalClient,
  Rollout,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useNavigate } from 'react-router-dom';
import { isWithheld } from '../api/changeHooks';
import { usePortalClient } from '../api/hooks';
import { useLiveUpdates } from '../api/live/hooks';
import { queryKeys } from '../api/queryKeys';
import { usePaths } from '../routes/usePaths';

const RUNNING_MS = 1000;
const RESTING_MS = 5000;

export interface JobAddress {
  cluster: string;
  id: string;
}

const keyOf = (...parts: string[]) => [...queryKeys.fleet, ...parts];

export function useFleetQuery<Data>(
  key: string[],
  read: (client: PortalClient, signal: AbortSignal) => Promise<Data>,
  intervalFor: (data?: Data) => number | false = () => RESTING_MS,
) {
  const client = usePortalClient();
  return useQuery({
    queryKey: keyOf(...key),
    queryFn: ({ signal }) => read(client, signal),
    refetchInterval: ({ state }) =>
      !isWithheld(state.error) && intervalFor(state.data),
  });
}

export const useOfferingFleet = (params: OfferingAddress) =>
  useFleetQuery([params.cluster, params.offering], (client, signal) =>
    client.getOfferingFleet({ params, signal }),
  );

export const useImpact = (params: JobAddress) =>
  useFleetQuery(
    [params.cluster, params.id],
    (client, signal) => client.getImpact({ params, signal }),
    data => (!data || data.state === 'running') && RUNNING_MS,
  );

export const useRollout = (params: JobAddress) =>
  useFleetQuery(
    [params.cluster, params.id],
    (client, signal) => client.getRollout({ params, signal }),
    data => (data?.state === 'running' ? RUNNING_MS : RESTING_MS),
  );

/** A call that answers with an impact or a rollout, whose page it then shows. */
export function useJobCall(cluster: string) {
  const client = usePortalClient();
  const live = useLiveUpdates();
  const paths = usePaths();
  const navigate = useNavigate();
  return useMutation({
    mutationFn: (call: (client: PortalClient) => Promise<Impact | Rollout>) =>
      call(client),
    onSuccess(job) {
      const isShown = live.queries.getQueryData(keyOf(cluster, job.id));
      live.queries.setQueryData(keyOf(cluster, job.id), job);
      const pathOf = 'kind' in job ? paths.rollout : paths.impact;
      const to = pathOf({ cluster, offering: job.offering }, job.id);
      navigate(to, { replace: !!isShown });
    },
    onSettled: () => live.refresh(queryKeys.fleet),
  });
}

export function useStartImpact(cluster: string) {
  const call = useJobCall(cluster);
  const start = (body: ImpactRequest) =>
    call.mutate(client => client.startImpact({ params: { cluster }, body }));
  return { start, isPending: call.isPending, error: call.error };
}
