// The built page, served by the built command line, in Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import type { Page } from 'playwright-core';
import { BROWSER_FLAGS, findBrowser } from '../scripts/browser';
import { CLI } from './processes';

export interface Playground {
  readonly browserVersion: string;
  /** Runs `visit` on a page that has an empty cache and no saved work. */
  withPage<Result>(visit: (page: Page) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export async function openPlayground(): Promise<Playground> {
  const server = spawn(process.execPath, [CLI, 'serve', '--port', process.env.NARROWCAST_PORT ?? '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => server.kill());
  const baseURL = /http\S+/.exec(String(await once(server.stdout, 'data')))?.[0];
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
  return {
    browserVersion: browser.version(),
    async withPage(visit) {
      const viewport = { width: 1440, height: 900 };
      const page = await browser.newPage({ baseURL, viewport, serviceWorkers: 'block', bypassCSP: true });
      // tsx wraps named functions in a helper, which those that are sent to the page then call.
      await page.addInitScript('globalThis.__name = (named) => named');
      try {
        return await visit(page);
      } finally {
        await page.close();
      }
    },
    async close() {
      await browser.close();
      server.kill();
    },
  };
}

/** Waits until the editor shows the text and the run has ended. */
export async function open(page: Page, fragment: string): Promise<void> {
  await page.goto(fragment);
  await page.locator('.monaco-editor .view-line').first().waitFor();
  await page.getByRole('contentinfo').getByText('Ran @').waitFor();
}

export async function moveCursor(page: Page, textBefore: string): Promise<void> {
  const lines = textBefore.split('\n');
  await page.keyboard.press('Control+G');
  await page.keyboard.type(`${lines.length}:${lines.at(-1)!.length + 1}\n`);
}
