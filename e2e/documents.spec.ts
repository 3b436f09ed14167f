import { readFile } from 'node:fs/promises';
import {
  drop,
  editorText,
  expect,
  openExample,
  replaceText,
  shareLink,
  showPanel,
  statusLine,
  test,
} from './playground';

const program = (name) => `func.func @${name}() -> f16 { %0 = arith.constant 0.1 : f16 return %0 : f16 }`;
const expectShown = (page, name) => expect(statusLine(page)).toContainText(`Ran @${name} `);
const alert = (page, text) => page.getByRole('alert').filter({ hasText: text });

async function type(page, name) {
  await replaceText(page, program(name));
  await expectShown(page, name);
}

async function myWork(page, item) {
  await page.getByRole('button', { name: 'My work' }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('documents can be made, renamed, duplicated, deleted and brought back', async ({ page }) => {
  await page.goto('');
  await type(page, 'first');
  await myWork(page, 'New document');
  await type(page, 'second');
  await myWork(page, 'All documents');
  const rows = page.getByRole('list', { name: 'Documents' }).getByRole('listitem');
  const act = (text, name) => rows.filter({ hasText: text }).getByRole('button', { name, exact: true }).click();
  await expect(rows).toHaveText([/@second open/, /@first/]);

  await act('@first', 'Rename');
  await page.getByLabel('Name', { exact: true }).fill('<i>Mine</i>');
  await page.keyboard.press('Enter');
  await act('<i>Mine</i>', 'Duplicate');
  await act('@second', 'Delete');
  await expect(rows).toHaveText([/^Copy of <i>Mine<\/i> open/, /^<i>Mine<\/i>/]);
  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('button', { name: /^@second/ }).click();
  await expectShown(page, 'second');
});

test('Back and Forward lead to the latest state of each document', async ({ page }) => {
  await page.goto('');
  await type(page, 'first');
  await myWork(page, 'New document');
  await type(page, 'second');
  await myWork(page, '@first');
  await expectShown(page, 'first');
  await type(page, 'revised');
  await page.goBack();
  await expectShown(page, 'second');
  await type(page, 'newest');
  await page.goBack();
  await expectShown(page, 'revised');
  await page.goForward();
  await expectShown(page, 'newest');
});

test('a .mlir file opens by drop and is saved again, while a drop zone keeps its own drops', async ({ page }) => {
  await openExample(page, 'mxfp4-round-trip');
  await drop(editorText(page), 'kernel.mlir', program('dropped'));
  await expectShown(page, 'dropped');
  const downloading = page.waitForEvent('download');
  await myWork(page, 'Save as .mlir');
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('kernel.mlir');
  expect(await readFile(await download.path(), 'utf8')).toBe(program('dropped'));

  const compare = await showPanel(page, 'Compare');
  await drop(compare.getByText(/formats and rules/), 'weights.csv', '1,2,3,4');
  await expect(compare).toContainText('weights.csv');
  await expect(editorText(page)).toContainText('@dropped');
  await page.goBack();
  await expectShown(page, 'round_trip');
});

test("two tabs never overwrite each other's work", async ({ page, context }) => {
  await page.goto('');
  await type(page, 'mine');
  await page.reload();
  await expectShown(page, 'mine');
  const other = await context.newPage();
  await other.goto('');
  await expectShown(other, 'mine');
  await type(other, 'theirs');
  await expect(alert(page, 'Another tab')).toContainText('both versions');

  await Promise.all([page.reload(), other.reload()]);
  await expectShown(page, 'mine');
  await expectShown(other, 'theirs');
  await page.getByRole('button', { name: 'My work' }).click();
  await expect(page.getByRole('menuitem', { name: /^@/ })).toHaveCount(2);
});

const STORAGE_FAULTS = {
  blocked: () => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      });
  },
  full: () => {
    IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
      throw new DOMException('The quota is exceeded', 'QuotaExceededError');
    };
  },
};

for (const [fault, breakStorage] of Object.entries(STORAGE_FAULTS)) {
  test(`${fault} storage is reported, and the tab keeps the work`, async ({ page }) => {
    await page.addInitScript(breakStorage);
    await page.goto('');
    await type(page, 'unsaved');
    await expect(alert(page, 'could not be saved')).toContainText(fault);
    await expect(page.getByRole('contentinfo')).toContainText('Not saved');
    await myWork(page, 'New document');
    await page.goBack();
    await expectShown(page, 'unsaved');
    expect(await shareLink(page)).toContain('#doc=');
    const [question] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
    expect(question.type()).toBe('beforeunload');
    await question.accept();
  });
}
