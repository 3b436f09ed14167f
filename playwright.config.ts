import { defineConfig } from '@playwright/test';
import { BROWSER_FLAGS, findBrowser, findOnPath } from './scripts/browser';

const port = Number(process.env.NARROWCAST_PORT ?? 4174);

export default defineConfig({
  testDir: 'e2e',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { baseURL: `http://127.0.0.1:${port}/`, viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' },
  projects: [
    { name: 'chromium', use: { launchOptions: { executablePath: findBrowser(), args: BROWSER_FLAGS } } },
    {
      name: 'firefox',
      testMatch: 'journey.spec.ts',
      use: {
        browserName: 'firefox',
        channel: 'moz-firefox',
        launchOptions: { executablePath: findOnPath(['firefox-esr', 'firefox']) },
      },
    },
  ],
  webServer: { command: `node dist/cli/narrowcast.js serve --port ${port}`, port },
});
