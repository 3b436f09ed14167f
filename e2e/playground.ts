// What the browser tests share: opening the app and acting as a user would.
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

export async function shareLink(page) {
  await page.getByRole('button', { name: 'Share' }).click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');
  return link;
}
