import type { Cause } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useCaller } from '../api/hooks';
import { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';

/** Says who must act on a resource of this owner. It is "your team" only to a member. */
export function useActorTitle(
  actor: Cause['actor'] | undefined,
  owner: string,
): string | undefined {
  const t = useT();
  const groups = useCaller().data?.groups;
  if (!actor || actor === 'nobody') return undefined;
  return actor === 'requester' && !groups?.includes(owner)
    ? t('resources.cause.team', { team: shortRef(owner) })
    : t(`resources.cause.${actor}`);
}
