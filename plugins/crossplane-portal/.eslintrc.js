// Lowest first: a folder imports only from itself and from the rows before its own.
module.exports = require('../../packages/eslint-layers')(__dirname, [
  ['routes', 'translation'],
  ['ui'],
  ['api'],
  ['cost', 'preview'],
  ['connection', 'form', 'offerings', 'status'],
  ['changes'],
  [
    'activity',
    'environments',
    'lifecycle',
    'resourceList',
    'scaffolder',
    'tree',
  ],
  ['platform', 'resourcePage'],
  ['fleet'],
  ['entity', 'shell'],
  ['legacy', 'plugin.tsx'],
  ['index.ts'],
]);
