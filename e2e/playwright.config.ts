import { defineConfig } from '@playwright/test';
import type { LevelOption } from './harness/fixtures';

export const PLUGIN_LEVEL = {
  name: 'plugin',
  testMatch: '**/*.plugin.spec.ts',
  use: { level: 'plugin' },
} as const;

// The limits are generous because they only end a test that is stuck. No test measures time.
export default defineConfig<object, LevelOption>({
  testMatch: '**/*.spec.ts',
  projects: [
    PLUGIN_LEVEL,
    { name: 'portal', testIgnore: PLUGIN_LEVEL.testMatch },
  ],
  globalSetup: './harness/globalSetup.ts',
  globalTeardown: './harness/globalTeardown.ts',
  outputDir: '../test-results',
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  reportSlowTests: null,
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
  },
});
