import { defineConfig } from '@playwright/test';
import { browserNames, launchOptions } from './tools/browsers.ts';

// The demo runs in both browsers. For the library, tests/verify/runtimes covers those other than Chromium.
export default defineConfig({
  testDir: 'tests',
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 2,
  reporter: 'list',
  forbidOnly: true,
  projects: browserNames.map((name) => ({
    name,
    testMatch: name === 'chromium' ? '{browser,demo}/*.spec.ts' : 'demo/*.spec.ts',
    workers: 1,
    use: { browserName: name, launchOptions: launchOptions(name) },
  })),
});
