/** Applying a resource's manifest, and waiting for a resource. */
export const terminalSentences = {
  'body-unreadable': 'The request cannot be read as text',
  'apply-needs-manifest':
    "Send one resource's manifest as the body, in YAML or JSON. With curl, use --data-binary @FILE.",
  'apply-lines-joined':
    'The manifest arrived as a single line. With curl, use --data-binary, since --data drops line breaks.',
  'apply-key-unknown': 'A manifest cannot set this here.{{suggestion}}',
  'apply-value-invalid': '{{problem}}.',
  'apply-kind-unknown':
    'The cluster {{cluster}} has no offering of the kind {{kind}} in {{apiVersion}}',
  'apply-version-differs':
    'Use {{apiVersion}}, the version in which the portal reads this kind.',
  'apply-namespace-contradicted':
    'The manifest names the namespace {{inManifest}}, and the query names {{inQuery}}.',
  'apply-annotation-refused':
    'A manifest cannot set this annotation through the portal.',
  'apply-destructive':
    'Nothing was changed. {{warning}} To go ahead, send the same manifest with previewId={{previewId}}.',
  'too-many-waits':
    'You have {{limit}} waits under way, which is the most. Try again when one has ended.',
  'wait-interrupted': 'The portal is stopping. Send the wait again.',
  'wait-timed-out':
    '{{name}} is not {{until}} after {{seconds}} s. {{standing}}',
  'wait-hopeless': '{{name}} will not become {{until}}. {{standing}}',
  'wait-health': 'Its health is {{health}}.',
  'wait-health-with-cause': 'Its health is {{health}}. {{cause}}',
  'wait-parts-behind': 'Some of its parts have yet to take the last change.',
  'wait-not-current': 'The portal has no current view of it.',
  'wait-unreadable': 'It cannot be read. {{problem}}',
  'wait-change-state': 'The change {{id}} has the state {{state}}.',
  'wait-change-noted': 'The change {{id}} has the state {{state}}. {{note}}',
  'wait-pull-request-open': 'The pull request {{url}} is open.',
  'wait-pull-request-merged':
    'The pull request {{url}} is merged, and the cluster has yet to get it.',
} as const;
