import { defineConfig } from '@playwright/test';
import { browserNames, launchOptions } from './tools/browsers.ts';

// The demo runs in both browsers, but for slow tests tagged @once, which only Chromium runs.
// For the library, tests/verify/runtimes covers the other browsers.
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
    grepInvert: name === 'chromium' ? undefined : /@once/,
    workers: 1,
    use: { browserName: name, launchOptions: launchOptions(name) },
  })),
});
