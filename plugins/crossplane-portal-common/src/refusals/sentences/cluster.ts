/** A cluster that cannot be reached, has not been read or says no. `cluster-message` holds its own words. */
export const clusterSentences = {
  'cluster-message': '{{message}}',
  'cluster-problem': '{{problem}}',
  'cluster-connecting':
    'The portal is still connecting to the cluster {{cluster}}',
  'compositions-loading':
    'The portal is still reading the Compositions of {{cluster}}',
  'namespaces-loading':
    'The portal is still reading the namespaces of {{cluster}}',
  'rollout-cluster-connecting': 'The portal is still connecting to {{cluster}}',
  'owners-unknown':
    'The portal has not read the namespaces of the cluster {{cluster}} yet, so it cannot tell whose history is yours.',
  'cluster-unreachable':
    'The cluster {{cluster}} cannot be reached: {{reason}}',
  'portal-lacks-rule':
    'The portal may not {{verb}} {{resource}}. Add this rule to its ClusterRole: {{rule}}',
  'portal-lacks-rule-in-namespace':
    'The portal may not {{verb}} {{resource}}. Add this rule to a role bound to it in the namespace {{namespace}}: {{rule}}',
  'cluster-busy': 'The cluster is busy. Try again shortly.',
  'cluster-rejects-credentials':
    "The cluster does not accept the portal's credentials",
  'cluster-refuses': 'The cluster refuses this: {{message}}',
  'cluster-failed': 'The cluster failed: {{message}}',
  'field-unknown-to-cluster': 'The cluster does not know the field {{field}}.',
  'too-large-for-cluster':
    'The cluster finds the request too large: {{message}}',
  'create-unconfirmed':
    '{{name}} may have been created: the cluster did not confirm it. {{reason}}',
  'change-unconfirmed':
    'The change to {{name}} may have been made: the cluster did not confirm it. {{reason}}',
  'create-unfinished':
    '{{name}} was created, but may lack the Secrets of its inputs. Repeat the same request, or delete it. {{reason}}',
  'shutting-down': 'The portal is shutting down. Try again.',
} as const;
