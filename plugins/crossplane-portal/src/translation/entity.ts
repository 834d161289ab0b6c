export const entityMessages = {
  status: 'Live status',
  manage: 'Manage',
  badAnnotation: 'The annotation {{annotation}} does not name a resource.',
  gone: 'This resource is no longer in its cluster.',
  dependsOn: 'Depends on',
  usedBy: 'Resources that {{name}} uses',
  link: 'Link an existing one',
  noneToLink: 'No resource that could be linked matches',
  requestOrLink: 'Request one, or link one that exists already.',
  noEnvironment: 'In no environment',
  ownedBy: 'Resources that {{name}} owns',
  ownsNone: 'This team owns no resources yet',
  ownsNoneHint: 'A team owns what is requested in its namespaces.',
  none: 'This component uses no resources yet',
  noneHint:
    'Request one here, or name this component when you edit an existing resource.',
} as const;
