import {
  offeringTitleOf,
  NO_NAMESPACE,
  PLUGIN_ID,
  type ActivityEntry,
  type Change,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';

type T = ReturnType<typeof useT>;

/** It says what was asked for, so it is true in every state. */
export function changeTitle(change: Change, t: T) {
  const { action, offeringAction, name, reverts } = change;
  return offeringAction
    ? t('changes.title.named', { title: offeringAction.title, name })
    : t(`changes.title.${reverts ? 'undo' : action}`, { name });
}

/** A service keeps its prefix, so that it cannot pass for a person. */
export function actorName(ref: string, t: T): string {
  if (ref === `plugin:${PLUGIN_ID}`) return t('changes.portal');
  return ref.startsWith('user:') ? shortRef(ref) : ref;
}

/** Who made a change, and by what means. */
export function authorText({ origin, requestedBy }: Change, t: T) {
  if (origin === 'portal')
    return requestedBy && t('changes.by', { who: actorName(requestedBy, t) });
  return requestedBy
    ? t('changes.outsideBy', { manager: requestedBy })
    : t('changes.outside');
}

export function placeText(
  entry: Pick<
    ActivityEntry,
    'offeringTitle' | 'kind' | 'environment' | 'namespace' | 'cluster'
  >,
): string {
  const { environment, namespace, cluster } = entry;
  return [offeringTitleOf(entry), environment, namespace, cluster]
    .filter(part => part && part !== NO_NAMESPACE)
    .join(' · ');
}
