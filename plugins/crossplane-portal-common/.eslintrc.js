// Lowest first: a folder imports only from itself and from the rows before its own.
module.exports = require('../../packages/eslint-layers')(__dirname, [
  ['names.ts', 'offeringTitle.ts', 'permissions.ts', 'refusals'],
  ['wire'],
  ['client', 'entityName.ts', 'pageLinks.ts', 'resourceMatcher.ts', 'schema'],
  ['actions', 'cel', 'yaml'],
  ['hints', 'previewSummary.ts', 'price.ts'],
  ['internal.ts'],
  ['index.ts'],
]);
