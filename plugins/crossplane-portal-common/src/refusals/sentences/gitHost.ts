/** A Git host that cannot be reached or says no. */
export const gitHostSentences = {
  'close-unconfirmed':
    '{{url}} may have been closed: the Git host did not confirm it. {{reason}}',
  'pull-request-left-open':
    'The Git host has left {{url}} open. It may be merging it.',
  'no-such-branch':
    'The portal finds no branch {{branch}} in {{repository}}. Either does not exist, or its credentials under "integrations" cannot see it.',
  'pull-request-unconfirmed':
    'A pull request for {{name}} may have been opened: the Git host did not confirm it. {{reason}}',
  'git-host-rate-limit':
    "The Git host of {{repository}} limits the portal's requests. Try again in {{seconds}} s.",
  'repository-too-large':
    '{{repository}} has over {{limit}} files, which is more than the portal reads.',
  'too-many-single-reads':
    'This needs {{files}} files of {{repository}}. Its host allows the portal no partial fetch with Git over HTTP, and without that the portal reads at most {{limit}} at once.',
  'git-object-missing':
    'The Git host left the object {{id}} of {{repository}} out of its reply.',
  'git-host-answered': 'The Git host answered {{status}} for {{repository}}.',
  'git-host-answered-with':
    'The Git host answered {{status}} for {{repository}}: {{message}}.',
  'git-host-denied':
    '{{reason}} The platform team should check its credentials under "integrations".',
  'git-host-reply-unreadable':
    "The Git host's reply for {{repository}} is not what its API describes, or is cut short for its size.",
  'git-host-reply-too-large':
    'This needs over {{limit}} MiB of {{repository}} at once, which is more than the portal reads.',
  'git-host-unreachable':
    'Cannot reach the Git host of {{repository}}: {{reason}}',
  'no-github-credentials':
    'Cannot get GitHub credentials for {{repository}}: {{reason}}',
  'no-reason-given': 'it gave no reason',
  'push-refused':
    'The Git host refused a push to {{branch}} in {{repository}}: {{reason}}.',
  'fetch-refused': 'The Git host sent no files of {{repository}}: {{reason}}.',
} as const;
