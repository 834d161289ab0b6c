import { identityApiRef, useApi } from '@backstage/core-plugin-api';
import { useQuery } from '@tanstack/react-query';
import { createContext, useContext, type ReactNode } from 'react';
import { Loaded } from '../ui/states';
import { removeDraftsOfOthers } from './draft';

const OwnerContext = createContext<string | undefined>(undefined);

/** Goes around a form that keeps a draft, which is the signed-in user's alone. */
export function DraftOwner({ children }: { children: ReactNode }) {
  const identity = useApi(identityApiRef);
  const query = useQuery({
    queryKey: ['draftOwner'],
    gcTime: 0,
    async queryFn() {
      const { userEntityRef } = await identity.getBackstageIdentity();
      removeDraftsOfOthers(userEntityRef);
      return userEntityRef;
    },
  });
  return (
    <Loaded query={query} page>
      {user => (
        <OwnerContext.Provider key={user} value={user}>
          {children}
        </OwnerContext.Provider>
      )}
    </Loaded>
  );
}

export function useDraftOwner(): string {
  const user = useContext(OwnerContext);
  if (!user) throw new Error('A form with a draft must be inside a DraftOwner');
  return user;
}
