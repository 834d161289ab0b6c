/** Fields of a request that only the backend can judge. */
export const fieldsSentences = {
  'no-such-namespace': 'The namespace {{namespace}} does not exist.',
  'name-taken-in-namespace':
    'A {{kind}} named {{name}} already exists in {{namespace}}.',
  'name-taken': 'A {{kind}} named {{name}} already exists.',
  'name-still-deleting':
    'A {{kind}} named {{name}} is still being deleted. Wait until it has gone, or choose another name.',
  'namespace-needed': 'A {{kind}} needs a namespace.',
  'namespace-unwanted': 'A {{kind}} is cluster-scoped and has no namespace.',
  'namespace-not-served':
    'The portal does not serve {{namespace}} on the cluster {{cluster}}.',
  'version-not-served': '{{offering}} does not serve the version {{version}}.',
  'too-many-references': 'One change can add at most {{limit}} references.',
  'reference-hidden':
    'It must name a resource of {{offering}}, which you may not see.',
  'reference-missing': 'There is no {{offering}} named {{name}}.',
  'reference-missing-in-namespace':
    'There is no {{offering}} named {{name}} in {{namespace}}.',
  'reference-being-deleted': '{{name}} is being deleted.',
  'revision-of-another-composition':
    "{{revision}} is not a revision of this resource's Composition.",
  'secret-name-taken':
    'A Secret named {{name}} already exists. Choose another name for the resource.',
  'composition-contradicted':
    'The spec names another Composition, {{composition}}.',
  'no-such-composition':
    '{{offering}} has no Composition named {{composition}}.',
  'masked-value-sent':
    'Type the value again: {{marker}} only stands in for it.',
  'changed-by-another': 'Someone else changed this field since you read it.',
  'retype-after-list-change':
    'Type this value again, since the list around it changed.',
  'retype-exposed-value':
    'Type this value again, since it would no longer be hidden.',
  'expiry-date-needed': 'Deleting on expiry needs an expiry date.',
  'changed-since': 'This field has been changed since.',
  'not-promoted-masked': 'A masked value is not carried over.',
  'not-promoted-locked': 'A locked field is not carried over.',
  'not-promoted-immutable':
    'A field that cannot be changed is not carried over.',
  'not-promoted-hidden': 'A field that the form hides is not carried over.',
  'not-promoted-unknown': 'The offering has no such field here.',
  'comparison-outdated':
    'This is not how the two differ now. Compare them again.',
  'belongs-under-crossplane':
    'For this offering it belongs under spec.crossplane.',
  'crossplane-field':
    'This field belongs to Crossplane and cannot be set here.',
  'secret-in-other-namespace':
    "The Secret must be in the resource's own namespace, {{namespace}}.",
  'locked-value-failed':
    'The offering sets this field, and cannot work out its value here: {{problem}}. That is for the platform team to mend.',
  'field-locked': 'The offering locks this field to {{value}}.',
  'not-an-entity-ref':
    '"{{ref}}" is not an entity ref such as {{kind}}:default/shop.',
  'not-a-secret-input': '{{field}} is not a secret input of this offering.',
  'secret-needs-namespace':
    'A cluster-scoped resource has no namespace to keep a Secret in. Name an existing one.',
  'secret-given-twice': 'Give either a value or an existing Secret, not both.',
} as const;
