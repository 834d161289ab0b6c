// Lowest first: a folder imports only from itself and from the rows before its own.
module.exports = require('../../packages/eslint-layers')(__dirname, [
  ['example.ts', 'inputs.ts', 'portalAccess.ts', 'progress.ts'],
  ['outputs.ts', 'taskGrant.ts'],
  ['actions'],
  ['module.ts'],
  ['index.ts'],
]);
