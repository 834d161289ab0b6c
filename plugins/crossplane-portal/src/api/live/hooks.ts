import {
  resourceKey,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  createContext,
  useContext,
  useEffect,
  useSyncExternalStore,
} from 'react';
import type { LiveUpdates } from './LiveUpdates';

export const LiveContext = createContext<LiveUpdates | undefined>(undefined);

export function useLiveUpdates(): LiveUpdates {
  const live = useContext(LiveContext);
  if (!live) throw new Error('This component needs a PortalProvider above it');
  return live;
}

/** Asks the stream for changes to a resource's tree and connection. */
export function useFollowResource(address: ResourceAddress | undefined) {
  const live = useLiveUpdates();
  const key = address && resourceKey(address);
  useEffect(() => (key ? live.follow(key) : undefined), [live, key]);
}

export function useStreamInterrupted(): boolean {
  const live = useLiveUpdates();
  return useSyncExternalStore(live.subscribe, () => live.interrupted);
}
