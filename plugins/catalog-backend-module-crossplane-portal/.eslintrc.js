// Lowest first: a folder imports only from itself and from the rows before its own.
module.exports = require('../../packages/eslint-layers')(__dirname, [
  ['__fixtures__', 'extensionPoint.ts', 'sleep.ts'],
  ['config'],
  ['entities', 'store'],
  ['sync'],
  ['ClusterEntityProvider.ts'],
  ['module.ts'],
  ['index.ts'],
]);
