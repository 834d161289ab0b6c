// Lowest first: a folder imports only from itself and from the rows before its own.
module.exports = require('../../packages/eslint-layers')(
  __dirname,
  [
    ['routes', 'translation'],
    ['ui'],
    ['api'],
    ['cost', 'preview', 'settings'],
    ['connection', 'form', 'offerings', 'status'],
    ['changes'],
    ['activity', 'environments', 'lifecycle', 'scaffolder', 'tree'],
    ['bulk'],
    ['resourceList'],
    ['home', 'platform', 'resourcePage'],
    ['fleet'],
    ['entity', 'shell'],
    ['legacy', 'plugin.tsx'],
    ['index.ts'],
  ],
  {
    restrictedSrcImports: [
      { name: '@mui/material/Alert', message: 'Use ui/Notice.' },
    ],
  },
);
