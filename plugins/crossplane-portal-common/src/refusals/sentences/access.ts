/** Who may do what, and how often. `action-…` and `scope-…` are the phrases of `not-allowed`. */
export const accessSentences = {
  'not-allowed': 'You may not {{action}} {{scope}}. {{reason}}',
  'action-list': 'see this',
  'action-read': 'see the details of resources',
  'action-create': 'create resources',
  'action-update': 'change resources',
  'action-delete': 'delete resources',
  'action-reveal': 'reveal credentials',
  'action-platform': 'open the platform view',
  'action-impact': 'preview a Composition for the fleet',
  'action-rollout': 'hold or roll out revisions',
  'scope-cluster': 'on the cluster {{cluster}}',
  'scope-cluster-wide': 'at the scope of the cluster {{cluster}}',
  'scope-namespace': 'in the namespace {{namespace}}',
  'denied-by-permission-policy': 'The permission policy does not allow it.',
  'portal-read-only': 'This portal is read-only.',
  'service-not-granted':
    'No entry of crossplanePortal.services grants "{{verb}}" to {{service}}.',
  'service-not-granted-impact':
    'No entry of crossplanePortal.services grants "impact" to {{service}} in every namespace.',
  'for-platform-team': 'That is for the platform team.',
  'owned-by-others': 'It belongs to {{owners}}.',
  'for-admins': 'That is for admins.',
  restricted: '{{message}}',
  'only-for-groups': 'That is only for {{groups}}.',
  'switched-off': 'That is switched off here.',
  'composition-only-for-groups':
    'The Composition {{composition}} is only for {{groups}}.',
  'composition-switched-off':
    'The Composition {{composition}} is switched off here.',
  'not-signed-in': 'Sign in first',
  'user-left-catalog': '{{user}} has left the catalog.',
  'catalog-unreachable-for-user':
    'The catalog cannot be reached to look up the groups of {{user}}',
  'catalog-unreachable-for-group':
    'The catalog cannot be reached to look up the group {{group}}',
  'offering-only-for-groups': '{{offering}} is only for {{groups}}.',
  'offering-only-for-admins': '{{offering}} is only for admins.',
  'only-for-scaffolder':
    'Only the scaffolder may ask for the progress of a task.',
  'task-not-granted':
    'No user has let this task follow this resource, or that was too long ago.',
  'too-many-changes':
    'You have reached the limit of {{limit}} changes a minute. Try again in {{seconds}} s.',
  'too-many-dry-runs':
    'You have reached the limit of {{limit}} dry runs a minute. Try again in {{seconds}} s.',
  'too-many-reveals':
    'You have reached the limit of {{limit}} reveals a minute. Try again in {{seconds}} s.',
  'too-many-streams':
    'You already have {{limit}} streams open. Close one first.',
} as const;
