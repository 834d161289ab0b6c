/** XRDs and Compositions that an author posts. */
export const manifestsSentences = {
  'manifest-invalid': '{{problem}}',
  'manifest-missing': "Give a {{kind}}'s manifest, as YAML or JSON.",
  'manifest-of-another-kind': 'Expected "{{kind}}", and found "{{found}}".',
  'manifest-without-kind': 'Expected "{{kind}}", and found none.',
  'xrd-key-misspelt': 'An XRD has no such key. Did you mean "{{suggestion}}"?',
  'must-be': 'It must be {{expected}}.',
  'annotation-not-a-block':
    'An annotation must be text. Put a | after its colon.',
  'annotation-not-quoted':
    'An annotation must be text. Put its value in quotes.',
  'xrd-name-malformed':
    'The group and the plural take only lower-case letters, digits, hyphens and dots.',
  'no-version-served': 'No version has served: true.',
} as const;
