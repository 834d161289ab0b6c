import {
  annotations,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { annotationPath, touches } from '../../model/history/settings';
import type { ActivityStore } from '../../store/activity/ActivityStore';

/** Who last set a resource's expiry date, and who its deletion then. The cluster names no person. */
export async function expirySetBy(
  activity: Pick<ActivityStore, 'latestChanges'>,
  address: ResourceAddress,
  uid: string,
): Promise<string[]> {
  const applied = await activity.latestChanges(
    address,
    { uids: [uid], states: ['applied'] },
    1000,
  );
  return [annotations.expiresAt, annotations.onExpiry].flatMap(key => {
    const last = applied.find(({ diff }) => touches(diff, annotationPath(key)));
    return last?.origin === 'portal' ? (last.requestedBy ?? []) : [];
  });
}
