import { defineConfig } from '@playwright/test';
import tests, { PLUGIN_LEVEL } from '../../playwright.config';
import type { LevelOption } from '../fixtures';

// The plugin level alone, for which no portal is built or started.
export default defineConfig<object, LevelOption>({
  ...tests,
  testDir: '../..',
  globalSetup: './globalSetup.ts',
  globalTeardown: '../globalTeardown.ts',
  outputDir: '../../../test-results',
  projects: [PLUGIN_LEVEL],
});
