/** Pull requests, and what cannot be delivered by one. */
export const pullRequestsSentences = {
  'request-waiting':
    'Another request for {{name}} is waiting in a pull request.',
  'pull-request-waiting':
    'Another change to {{name}} is waiting in {{url}}. Merge or close that first.',
  'pull-request-of-rollout':
    "{{url}} is a rollout's, and changes other resources too. Only an admin can withdraw it.",
  'pull-request-merged':
    '{{url}} has been merged, so it cannot be withdrawn. Revert it on the Git host, or request another change.',
  'pull-request-open': '{{url}} is still open. Withdraw it first.',
  'no-pull-request': '{{name}} has no pull request.',
  'pull-request-superseded':
    'The latest pull request for {{name}} is another one: {{url}}',
  'password-in-git':
    'This looks like a password, and this request would be committed to Git. Keep the value in a Secret and refer to that instead.',
  'name-taken-in-git':
    'A {{kind}} named {{name}} is already in Git, in or near {{path}}',
  'name-requested':
    'A {{kind}} named {{name}} has already been requested, in {{url}}',
  'secret-input-in-git':
    'This is delivered through Git, so the portal cannot store the value. Name an existing Secret instead.',
  'name-of-kustomize-file':
    "Choose another name: {{path}} is Kustomize's file.",
  'deleting-while-paused':
    'Resume {{name}} first. Crossplane does not finish deleting a paused resource, and by then it would no longer be in Git.',
  'set-by-flux-variable':
    'A Flux variable sets this, in {{file}} or a patch of it. Change the variable, or replace it in Git.',
  'differs-in-git':
    'Git has another value for this than the cluster. Wait until that is synced, or change it in Git.',
  'invalid-in-git': 'With the manifest as it is in Git: {{problem}}',
  'unchanged-in-git':
    'This changes nothing in the manifest of {{name}} in Git. The cluster may be waiting for a sync, or have the value from elsewhere.',
  'value-like-variable':
    'Its manifest in {{file}} uses ${...} variables, so a value that contains "${" or "$$" could be replaced. Change it in Git.',
  'too-many-values-for-git':
    'A spec that is delivered through Git may have at most {{limit}} values.',
  'too-large-for-git':
    'As a YAML file in Git, this would be larger than 1 MiB.',
  'argo-skip-mark': 'Argo CD leaves out a file that has "{{mark}}". Remove it.',
  'leading-tab':
    'Kustomize cannot carry text of several lines that starts with a tab. Remove the tab.',
  'half-a-character':
    'This has half of an emoji or other character ({{character}}), which Kustomize cannot carry from Git. Remove it.',
  'invisible-character':
    'This has the invisible character {{character}}, which Kustomize cannot carry from Git. Remove it.',
  'empty-key':
    'Kustomize cannot patch an object that has an empty key, so it cannot be delivered through Git.',
  'merge-key':
    'YAML takes the key << for a merge, so it cannot be delivered through Git.',
  'key-too-long': 'This key is too long to be delivered through Git.',
} as const;
