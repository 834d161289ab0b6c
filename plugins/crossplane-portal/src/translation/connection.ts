export const connectionMessages = {
  title: 'Connection',
  secret: 'Secret',
  reveal: 'Reveal',
  hide: 'Hide',
  hidden: 'Hidden',
  hidesAgain: 'Values are hidden again after {{seconds}} seconds.',
  cannotReveal:
    'You can see which keys there are, but may not reveal their values.',
  cannotRevealRest: 'You may not reveal the hidden values.',
  prefix: 'Prefix of the variables',
  way: 'How the container gets it',
  ways: { secretKeyRef: 'Key by key', envFrom: 'Whole Secret' },
  restricted: 'Only the team that owns this resource can see its credentials.',
  waiting: 'No credentials yet',
  waitingHint:
    'If this resource publishes any, they appear here by themselves.',
  none: 'This resource publishes no credentials.',
  emptySecret: 'The Secret has no keys yet. They appear here as it fills.',
  withheld: 'The Secret {{name}} is not offered: {{reason}}',
  binary: 'Binary data',
  download: 'Download {{what}}',
  binaryDownloaded: '{{name}} is not text, so it was downloaded instead.',
  keyGone: 'The Secret no longer has the key {{name}}.',
  formats: 'Ways to connect',
  format: {
    values: 'Values',
    url: 'URL',
    psql: 'psql',
    dotenv: '.env',
    shell: 'Shell',
    kubernetes: 'Kubernetes',
  },
  notThisEngine:
    'These values are not those of a database that this format fits.',
  leftOut:
    'Left out, as this format cannot hold them: {{names}}. Take them from Values.',
  dotenvOnly:
    'A dotenv library reads {{names}} correctly, but a shell would not. Do not source this file; use the Shell format.',
  inPod:
    'For a container in the namespace {{namespace}}. Nothing needs revealing.',
} as const;
