import { readFile } from 'node:fs/promises';
import { writeNpy } from '../src/engine/api';
import { tensorOf } from '../src/engine/data';
import { F32 } from '../src/engine/formats';
import {
  button,
  editorText,
  expect,
  openExample,
  openSource,
  replaceText,
  savedIn,
  shareLink,
  showPanel,
  statusLine,
  test,
} from './playground';

const NEGATE = `func.func @negate(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = arith.negf %x : tensor<?xf32>
  return %y : tensor<?xf32>
}`;

function npy(name, length, amplitude) {
  const values = Float32Array.from({ length }, (_, i) => amplitude * Math.sin(i));
  const buffer = Buffer.from(writeNpy(tensorOf([length], F32, new Uint32Array(values.buffer))));
  return { name, mimeType: 'application/octet-stream', buffer };
}

const argument = (page) => page.getByRole('group', { name: '%x', exact: true });
const preview = (page) => argument(page).getByRole('figure');
const alert = (page, text) => page.getByRole('alert').filter({ hasText: text });
const release = (page) => page.getByLabel('Release', { exact: true });

async function myWork(page, item) {
  await button(page, 'My work').click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('large data is saved apart from the text, asked for by a link and held by the file', async ({ page, browser }) => {
  const [input, weights] = [npy('x.npy', 768 * 768, 9), npy('w.npy', 250_000, 5)];
  await openSource(page, NEGATE);
  await showPanel(page, 'Inputs');
  await page.getByLabel('Values of %x').selectOption('data');
  await page.getByLabel('Data for %x file').setInputFiles(input);
  await expect(preview(page)).toHaveText('-9 to 9');
  const compare = await showPanel(page, 'Compare');
  await compare.getByText('Paste or file').click();
  await compare.locator('input[type=file]').setInputFiles(weights);
  await expect.poll(async () => (await savedIn(page, 'data')).length).toBe(2);

  await editorText(page).click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('// last key');
  await page.reload();
  await expect(editorText(page)).toContainText('// last key');
  await expect(preview(page)).toHaveText('-9 to 9');
  await expect(compare).toContainText('w.npy');
  await expect(alert(page, 'Missing data')).toHaveCount(0);

  await showPanel(page, 'Formats');
  await button(page, 'Share').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await expect(page.getByRole('dialog')).toContainText('The link does not hold x.npy and w.npy (3.4 MB)');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download as a file').click()]);

  const visitor = await (await browser.newContext()).newPage();
  await visitor.goto(link);
  await expect(alert(visitor, 'Missing data')).toContainText('x.npy and w.npy');
  await expect(argument(visitor)).toContainText('x.npy did not travel in the link');
  await visitor.getByLabel('Missing file').setInputFiles(npy('x.npy', 768 * 768, 8));
  await expect(alert(visitor, 'was not used')).toContainText('other numbers');
  await visitor.getByLabel('Missing file').setInputFiles(input);
  await expect(preview(visitor)).toHaveText('-9 to 9');
  await expect(alert(visitor, 'Missing data')).not.toContainText('x.npy');
  const file = { ...input, name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
  await visitor.getByLabel('Missing file').setInputFiles(file);
  await expect(alert(visitor, 'Missing data')).toHaveCount(0);
  expect(await savedIn(visitor, 'data')).toContain(4 * 250_000);
  await visitor.context().close();
});

test("an example's changed settings are in its address, and Back returns to them", async ({ page }) => {
  await openExample(page, 'draft-ops');
  await button(page, 'Use this target').first().click();
  await release(page).selectOption('llvm-2026-11');
  await page.evaluate(() => (location.hash = 'example=resize'));
  await expect(editorText(page)).toContainText('tosa.resize');
  await page.goBack();
  await expect(release(page)).toHaveValue('llvm-2026-11');
  await expect(statusLine(page)).not.toContainText('refuses');
  await expect(page).toHaveURL(/#doc=/);
  expect(page.url()).toBe(await shareLink(page));
  expect(await savedIn(page, 'entries')).toEqual([]);
});

test('a tab that only looks follows the one that edits, and a double click acts once', async ({ page, context }) => {
  await page.goto('');
  await replaceText(page, NEGATE);
  await expect(statusLine(page)).toContainText('Ran @negate');
  const other = await context.newPage();
  await other.goto('');
  await expect(statusLine(other)).toContainText('Ran @negate');
  await release(other).selectOption('llvm-22');
  await showPanel(other, 'Formats');
  await replaceText(page, NEGATE.replace('@negate', '@edited'));
  await expect(statusLine(other)).toContainText('Ran @edited');
  await expect(release(other)).toHaveValue('llvm-22');
  await other.close();

  await myWork(page, 'All documents');
  const rows = page.getByRole('list', { name: 'Documents' }).getByRole('listitem');
  await expect(rows).toHaveCount(1);
  await button(rows.first(), 'Duplicate').dblclick();
  await expect(rows).toHaveText([/^Copy of @edited/, /^@edited/]);
  await button(rows.first(), 'Delete').dblclick({ delay: 100 });
  await expect(rows).toHaveText([/^@edited/]);
  await button(page, 'Undo').dblclick({ delay: 100 });
  await expect(rows).toHaveCount(2);
  await page.keyboard.press('Escape');

  const entries = () => page.evaluate(() => history.length);
  const before = await entries();
  await button(page, 'Examples').click();
  await page.getByRole('menuitem', { name: /Try a model/ }).dblclick();
  await expect(statusLine(page)).toContainText('Ran @classify');
  expect(await entries()).toBe(before + 1);
});
