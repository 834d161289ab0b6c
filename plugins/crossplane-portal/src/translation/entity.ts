export const entityMessages = {
  status: 'Live status',
  manage: 'Manage',
  badAnnotation: 'The annotation {{annotation}} does not name a resource.',
  gone: 'This resource is no longer in its cluster.',
  dependsOn: 'Depends on',
  usedBy: 'Resources that {{name}} uses',
  none: 'This component uses no resources yet',
  noneHint:
    'Request one here, or name this component when you edit an existing resource.',
} as const;
