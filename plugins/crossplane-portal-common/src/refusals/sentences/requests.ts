/** Calls that are malformed, or that ask for something that is not there. */
export const requestsSentences = {
  'invalid-query': 'Invalid query. {{problems}}',
  'invalid-path': 'Invalid path. {{problems}}',
  'invalid-request': 'Invalid request. {{problems}}',
  'field-refused': '{{field}}: {{problem}}',
  'fields-refused': '{{problems}}',
  'body-too-large': 'The request is larger than 1 MiB',
  'body-not-json': 'The request is not valid JSON',
  'not-an-object-name': '"{{name}}" is not the name of a Kubernetes object',
  'unfit-for-path': "The {{key}} cannot be part of a file's path",
  'no-such-cluster': 'There is no cluster named {{cluster}}',
  'no-such-offering':
    'The cluster {{cluster}} has no offering named {{offering}}',
  'no-such-resource-in-namespace':
    'There is no {{kind}} named {{name}} in {{namespace}}',
  'no-such-resource': 'There is no {{kind}} named {{name}}',
  'no-such-part': '{{name}} has no object with the UID {{uid}}',
  'offering-not-served':
    'The portal serves no {{offering}} in {{namespace}} on the cluster {{cluster}}',
  'change-of-another-resource': 'The change {{id}} is not of {{name}}',
  'no-such-change': 'There is no change {{id}} that you may see',
  'no-such-version': '{{offering}} does not serve the version {{version}}',
  'no-such-secret': '{{name}} has no connection Secret named {{secret}}',
  'secret-withheld': 'The Secret {{secret}} is not revealed. {{reason}}',
  'not-a-resource-key':
    'Each resource must be given as cluster/offering/namespace/name',
  'notifications-off':
    'Notifications are switched off, so nobody would be told.',
  'owners-gone':
    'The owners of {{name}} have left the catalog, so nobody would be told.',
  'not-retirable': 'No reason to retire {{name}} is known now.',
  'own-counterpart': 'A resource is not its own counterpart.',
  'resource-gone': '{{name}} has gone, with its settings.',
  'no-such-managed-kind':
    'The cluster {{cluster}} serves no managed kind named {{kind}}',
} as const;
