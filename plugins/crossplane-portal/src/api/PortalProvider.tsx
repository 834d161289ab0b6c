import {
  identityApiRef,
  useApi,
  type IdentityApi,
} from '@backstage/core-plugin-api';
import {
  PortalError,
  type PortalClient,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { LiveContext } from './live/hooks';
import { LiveUpdates } from './live/LiveUpdates';
import { PortalTheme } from '../ui/PortalTheme';
import { crossplanePortalApiRef } from './apiRef';

function createQueryClient() {
  return new QueryClient({
    defaultOptions: {
      // The backend may be on loopback, where "offline" means nothing.
      mutations: { networkMode: 'always' },
      queries: {
        networkMode: 'always',
        refetchOnWindowFocus: false,
        retry: (failures, error) =>
          failures < 2 && !(error instanceof PortalError && error.status < 500),
      },
    },
  });
}

// Pages, cards and form fields mount apart, yet share one cache and one stream.
const shared = new WeakMap<PortalClient, LiveUpdates>();

function liveUpdatesOf(client: PortalClient, identity: IdentityApi) {
  const live =
    shared.get(client) ??
    new LiveUpdates({
      client,
      queries: createQueryClient(),
      user: async () => (await identity.getBackstageIdentity()).userEntityRef,
    });
  shared.set(client, live);
  return live;
}

/** Goes around everything that the plugin renders. */
export function PortalProvider({ children }: { children: ReactNode }) {
  const client = useApi(crossplanePortalApiRef);
  const identity = useApi(identityApiRef);
  const live = liveUpdatesOf(client, identity);
  useEffect(() => live.retain(), [live]);

  return (
    <QueryClientProvider client={live.queries}>
      <LiveContext.Provider value={live}>
        <PortalTheme>{children}</PortalTheme>
      </LiveContext.Provider>
    </QueryClientProvider>
  );
}
