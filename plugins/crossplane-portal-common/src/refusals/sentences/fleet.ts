/** Impacts, holds and rollouts. */
export const fleetSentences = {
  'rollout-no-longer-allowed':
    '{{user}} may no longer roll out revisions. Another admin can resume it.',
  'kind-not-defined': 'No XRD on the cluster {{cluster}} defines this kind.',
  'composed-as-another-version':
    'Crossplane composes this kind as {{apiVersion}}.',
  'composes-another-kind':
    'The Composition {{name}} composes another kind, and that cannot be changed.',
  'rollback-of-hold': 'A hold moves nothing, so it has no rollback.',
  'previews-not-set-up':
    'Previews are not set up for the cluster {{cluster}}, and an impact is made of them.',
  'too-many-impacts':
    '{{limit}} impacts are running on the cluster {{cluster}}. Wait for one, or cancel it.',
  'impact-of-another': 'A service may cancel only its own impacts.',
  'scope-matches-nothing': 'None of these resources is of {{name}}.',
  'rolling-back-already': 'This rollout is being rolled back already.',
  'rollout-in-wrong-state': 'This {{kind}} is {{state}}.',
  'rollout-in-the-way':
    'The {{kind}} {{id}} of {{subject}} is {{state}}. Let it end, or cancel it.',
  'waves-not-growing':
    'Waves are running totals, so each must be larger than those before it.',
  'no-such-impact-preview': 'This impact has no preview of {{name}}',
  'revision-gone': 'The revision {{revision}} is gone',
  'no-such-impact':
    'The cluster {{cluster}} has no impact {{id}}. Each is kept for 7 days.',
  'no-such-revision':
    'The cluster {{cluster}} has no Composition revision named {{revision}}',
  'revision-without-offering':
    'The revision {{revision}} is of no offering on the cluster {{cluster}}',
  'no-such-rollout': 'The cluster {{cluster}} has no rollout {{id}}',
} as const;
