import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

// The headless shell comes first: it opens no window for each test, and so takes a third less time.
const BROWSER_NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];

export function findOnPath(names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** The Chromium that NARROWCAST_BROWSER names or that is on PATH. Without one, Playwright uses its own. */
export const findBrowser = (): string | undefined => process.env.NARROWCAST_BROWSER || findOnPath(BROWSER_NAMES);

export const BROWSER_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
