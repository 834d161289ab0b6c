/** Changes that a resource cannot take as it is now. */
export const changesSentences = {
  'keeps-changing':
    'Something else keeps changing {{name}}, so nothing was written. Try again shortly.',
  'change-under-way':
    'Another change to {{name}} is still under way. Try again shortly.',
  'resource-recreated':
    '{{name}} was deleted and created again since you read it. Reload it first.',
  'being-deleted': '{{name}} is being deleted',
  'offering-unusable': '{{offering}} cannot be used at the moment. {{problem}}',
  'read-only': '{{name}} is read-only. {{reason}}',
  'protection-needs-direct-write':
    'Deletion protection needs a direct write to the cluster, and this resource is only changed through Git.',
  'reconcile-needs-direct-write':
    'Reconciling now needs a direct write to the cluster, and this resource is only changed through Git.',
  'managed-by-agent': '{{agent}} manages it. {{obstacle}}',
  'managed-without-repository':
    '{{agent}} manages it and would undo a direct change, and the portal has no repository for it. Change it in Git.',
  'part-of-another':
    'It is part of the {{kind}} {{name}}, which would undo any change. Change that instead.',
  'protecting-while-deleting': '{{name}} is already being deleted',
  'reconciling-while-paused': '{{name}} is paused. Resume it first.',
  'expiring-while-deleting': '{{name}} is being deleted already.',
  'expiry-changed': 'The expiry of {{name}} has changed.',
  'delete-refused-by-usage':
    '{{name}} cannot be deleted, since a Usage protects it. {{message}}',
  'delete-protected':
    '{{name}} cannot be deleted, since its deletion protection is on. Switch that off first.',
  'delete-blocked':
    '{{name}} cannot be deleted, since {{blocker}}. That Usage must go first.',
  'delete-blocked-by-hidden-usage':
    '{{name}} cannot be deleted, since a Usage protects it. That Usage must go first.',
  'protection-unsupported':
    'The cluster {{cluster}} has no {{kind}} API. Deletion protection needs Crossplane 2.',
  'protection-name-taken':
    'The {{kind}} {{name}} exists, and the portal did not make it.',
  'protection-switching-off':
    'Deletion protection is still being switched off. Try again shortly.',
  'deleted-before-protection':
    '{{name}} was deleted before its protection took effect',
  'deletes-protected-parts':
    'This change would delete parts of {{name}}, whose deletion protection is on. Switch that off first.',
  'deletes-protected-nested':
    'This change would delete a nested {{kind}}, or parts of it, and its deletion protection is on.',
  'nothing-to-change': 'The resource is like this already.',
  'no-such-action': '{{offering}} has no action named {{action}}',
  'action-leads-to-request':
    '"{{action}}" changes nothing here. It leads to a request for {{offering}}, whose spec is among the actions in this resource\'s details.',
  'action-undecidable':
    'It cannot be told whether "{{action}}" applies to {{name}}: {{problem}}.',
  'action-not-applicable':
    '"{{action}}" does not apply to {{name}} as it is now.',
  'action-failed': '"{{action}}" cannot be run. {{reason}}',
  'no-such-input': 'This action has no such field.',
  'undo-of-create': 'A create cannot be undone. Delete the resource instead.',
  'undo-of-delete':
    'A delete cannot be undone, since its data is gone. Request a new resource instead.',
  'undo-of-reconcile':
    'Reconciling changed no setting, so there is nothing to undo.',
  'undo-of-unapplied': 'Only a change that has been applied can be undone.',
  'undo-unrecorded':
    'None of the earlier values of this change was recorded, and masked ones never are. Edit the resource instead.',
} as const;
