module.exports = {
  root: true,
  parserOptions: { ecmaVersion: 2022 },
  ignorePatterns: ['dist', 'dist-types', 'playwright-report', 'test-results'],
  overrides: [
    { files: ['*.mjs'], parserOptions: { sourceType: 'module' } },
    {
      files: ['*.ts', '*.tsx'],
      parser: '@typescript-eslint/parser',
      plugins: ['@typescript-eslint'],
      rules: { '@typescript-eslint/no-explicit-any': 'error' },
    },
  ],
};
