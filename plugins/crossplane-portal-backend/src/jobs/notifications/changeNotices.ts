/*
 * Tells approvers that a change waits for them, and its requester what became of it.
 * A notice holds no value, reason or comment: those are on the change's page.
 */
import type { NotificationService } from '@backstage/plugin-notifications-node';
import {
  offeringTitleOf,
  PLUGIN_ID,
  shortRef,
  type ChangeAction,
  type ChangeState,
  type PageLinks,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { unapproved, type ChangeRecord } from '../../model/history/records';
import { whereaboutsOf } from './Notices';

const DEEDS: Record<ChangeAction, string> = {
  create: 'Creating',
  edit: 'Changing',
  action: 'Running an action on',
  revision: 'Changing the revision of',
  pause: 'Pausing',
  resume: 'Resuming',
  reconcile: 'Reconciling',
  protect: 'Protecting',
  unprotect: 'Lifting the protection of',
  delete: 'Deleting',
};

const OUTCOMES: Record<ChangeState, string> = {
  'awaiting-approval': 'needs your approval',
  'awaiting-secrets': 'needs you to enter its secret values again',
  applying: 'is under way',
  proposed: 'is now a pull request',
  applied: 'was applied',
  rejected: 'was rejected',
  withdrawn: 'was withdrawn',
  outdated: 'is outdated, and was not applied',
  lapsed: 'waited too long, and was not applied',
  failed: 'failed',
};

function recipientsOf(record: ChangeRecord, platformTeam: string[]): string[] {
  const { state, requestedBy = '', expiredAt, owners } = record;
  if (state === 'awaiting-approval')
    return [...new Set(unapproved(record).flatMap(one => one.approvers))];
  if (expiredAt) return owners.length ? owners : platformTeam;
  return requestedBy.startsWith('user:') ? [requestedBy] : [];
}

function descriptionOf(record: ChangeRecord): string {
  const { expiredAt, requestedBy = '', decisions, state } = record;
  const last = decisions.at(-1);
  return [
    `It is ${whereaboutsOf(record)}.`,
    expiredAt
      ? `The portal asked for this because of its expiry, ${expiredAt}.`
      : state === 'awaiting-approval' &&
        `${shortRef(requestedBy)} asks for it.`,
    last && `It was ${last.decision} by ${shortRef(last.by)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function changeTeller(options: {
  notifications: NotificationService;
  links: PageLinks;
  enabled: boolean;
  platformTeam: string[];
}): (record: ChangeRecord) => Promise<void> {
  const { notifications, links, enabled, platformTeam } = options;
  return async record => {
    const { id, action, state, name, requestedBy } = record;
    const own = record.offeringAction?.title;
    const deed = own ? `"${own}" on` : DEEDS[action];
    const entityRef = recipientsOf(record, platformTeam);
    if (!enabled || !entityRef.length) return;
    const isRequest = state === 'awaiting-approval';
    const isFine = ['applied', 'proposed', 'withdrawn'].includes(state);
    await notifications.send({
      recipients: {
        type: 'entity',
        entityRef,
        excludeEntityRef:
          isRequest && requestedBy?.startsWith('user:')
            ? requestedBy
            : undefined,
      },
      payload: {
        title: `${deed} ${offeringTitleOf(record)} ${name} ${OUTCOMES[state]}`,
        description: descriptionOf(record),
        severity: isFine ? 'normal' : 'high',
        topic: isRequest ? 'Approval' : 'Changes',
        link: links.change(id),
        // Backstage shows a later notice of one change in the place of the earlier.
        scope: `${PLUGIN_ID}:change:${id}`,
      },
    });
  };
}
