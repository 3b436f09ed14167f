// Makes sure that the browser tests have a Chromium.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findBrowser, findOnPath } from './browser';

function run(command: string): void {
  console.log(`No browser found; running: ${command}`);
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

// Ubuntu's chromium package is only a pointer to a snap, so the system's package is used on Debian alone.
const isDebianRoot =
  process.getuid?.() === 0 && findOnPath(['apt-get']) !== undefined && !existsSync('/etc/lsb-release');

if (!findBrowser() && !existsSync(chromium.executablePath())) {
  run(
    isDebianRoot
      ? 'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium-headless-shell'
      : 'npx playwright install chromium',
  );
}
