// What the browser tests share: opening the app and acting as a user would.
import { spawnSync } from 'node:child_process';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';

export { expect };

/** Fails a test during which the page threw. */
export const test = base.extend({
  page: async ({ page }, provide) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await provide(page);
    expect(errors).toEqual([]);
  },
});

export const narrowcast = (words, input) =>
  spawnSync(process.execPath, ['dist/cli/narrowcast.js', ...words], { input, encoding: 'utf8' });

export const button = (page, name) => page.getByRole('button', { name, exact: true });

export const statusLine = (page) => page.getByRole('contentinfo').getByRole('status');

export async function openExample(page, id) {
  await page.goto(`#example=${id}`);
  await expect(statusLine(page)).toContainText('Ran @');
}

export async function openSource(page, source) {
  await page.goto(`#src=${encodeURIComponent(source)}`);
  await expect(statusLine(page)).not.toContainText(/Checking|Running/);
}

export async function showPanel(page, name) {
  await page.getByRole('tab', { name }).click();
  return page.getByRole('tabpanel', { name });
}

export const editorText = (page) => page.locator('.monaco-editor .view-lines').first();

export async function replaceText(page, source) {
  await editorText(page).click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText(source);
}

/** `asShown` keeps the present step of a walk-through, and the changes to it. */
export async function shareLink(page, asShown = false) {
  await page.getByRole('button', { name: 'Share' }).click();
  if (asShown) await page.getByLabel('Open at this step').check();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');
  return link;
}

/** All that one store of the browser's saved work holds. */
export const savedIn = (page, store) =>
  page.evaluate(async (name) => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await result(indexedDB.open('narrowcast'));
    const values = await result(database.transaction(name).objectStore(name).getAll());
    database.close();
    return values.map((value) => (value instanceof Blob ? value.size : value));
  }, store);

export const savedText = async (page) =>
  (await savedIn(page, 'documents')).map(({ document }) => document.source).join();

/** Drops a file of this text or these bytes on an element. */
export async function drop(target, name, content) {
  const dataTransfer = await target.page().evaluateHandle(
    ([fileName, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], fileName));
      return transfer;
    },
    [name, Buffer.from(content).toString('base64')],
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

/** What axe finds in the parts that `within` selects, or in the whole page: serious faults, or those of any impact. */
export async function axeFaults(page, { within = [], except = [], anyImpact = false } = {}) {
  const axe = new AxeBuilder({ page });
  for (const selector of within) axe.include(selector);
  for (const selector of except) axe.exclude(selector);
  const { violations } = await axe.analyze();
  return violations
    .filter(({ impact }) => anyImpact || impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export async function expectAccessible(page, options) {
  expect(await axeFaults(page, options)).toEqual([]);
}
