/** No page shows these. They stay so that an adopter's override of one still compiles. */
export const retiredMessages = {
  'entity.noneHint':
    'Request one here, or name this component when you edit an existing resource.',
  'form.configuration': 'Configuration',
  'form.nameHelp':
    'How the resource is known in the portal and the cluster. It cannot be changed later.',
  'form.catalog': 'Catalog links and expiry',
  'form.components': 'Components',
  'form.componentsHelp': 'The components that depend on this resource.',
  'form.review.defaults': 'Defaults that the cluster will add',
  'form.review.manifest': 'Manifest',
  'lifecycle.revision.pin': 'Pin to revision {{revision}} ({{name}})',
  'lifecycle.delete.dependents': 'Depends on it, according to the catalog',
  'offerings.docs': 'Docs',
  'offerings.docsNamed': 'Docs for {{title}}',
  'platform.none': 'None',
  'platform.retire.help': 'Nothing is deleted automatically.',
  'platform.overview.failures': 'Failures by cause',
  'resources.cause.remaining_one': '{{count}} composed resource left',
  'resources.cause.remaining_other': '{{count}} composed resources left',
  'resources.cause.progressLabel': 'Composed resources that are ready',
  'resources.cause.progress': '{{ready}} of {{total}} composed resources ready',
  'resources.page.tree': 'Composed resources',
  'resources.page.spec': 'Spec',
  'resources.page.status': 'Status',
} as const;
