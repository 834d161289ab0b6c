/** Policies and approvals. `policy-denied` holds a policy's own words. */
export const approvalsSentences = {
  'policy-unchecked':
    'The policy {{policy}} could not be checked, so this is refused. That is for the platform team to mend.',
  'policy-denied': '{{message}}',
  'decision-needs-person':
    'Only a person can approve or reject a change, and not through a template or an assistant.',
  'decision-on-own-change':
    'You cannot approve or reject your own change. You can withdraw it.',
  'decision-on-own-expiry':
    'You set the expiry that asks for this delete, so someone else must decide on it.',
  'decision-for-others': 'This change is for {{approvers}} to decide.',
  'no-approval-needed': 'This change needs no approval.',
  'change-is-awaiting-approval': 'This change still waits for approval.',
  'change-is-awaiting-secrets':
    'This change has been approved, and waits for its secret values.',
  'change-is-applying': 'This change is being applied.',
  'change-is-proposed': 'This change is in a pull request.',
  'change-is-applied': 'This change has been applied.',
  'change-is-rejected': 'This change has been rejected.',
  'change-is-withdrawn': 'This change has been withdrawn.',
  'change-is-outdated': 'This change is outdated.',
  'change-is-lapsed': 'This change has lapsed.',
  'change-is-failed': 'This change has failed.',
  'withdrawal-not-allowed':
    'Only its requester, or someone who could make this change, can withdraw it.',
  'secrets-only-for-requester':
    'Only its requester can enter the secret values of a change.',
  'waits-for-other-approvers':
    'What you could approve has been approved. It now waits for {{approvers}}.',
  'no-longer-waiting': 'This change is no longer waiting.',
  'more-destructive-than-approved':
    'It would now delete parts that its preview did not show as deleted.',
  'preview-now-unclear':
    'It cannot be fully previewed now, so it may do more than was shown. {{reason}}',
  'differs-from-approved':
    'These would no longer be as they were approved: {{fields}}.',
  'secret-value-missing': 'Enter this value.',
  'not-a-secret-field': '{{field}} is not a secret field of this change.',
  'secret-value-without-password':
    'What was approved here held a password, and this holds none. Enter it as you did then.',
} as const;
