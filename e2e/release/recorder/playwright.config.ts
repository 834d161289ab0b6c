import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config';

export default defineConfig({
  testMatch: '*.record.ts',
  globalSetup: '../../harness/globalSetup.ts',
  outputDir: '../../../test-results',
  workers: 1,
  timeout: 600_000,
  expect: shared.expect,
  reporter: 'list',
});
