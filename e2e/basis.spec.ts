// A screen or an export says no more than was computed.
import { readFile } from 'node:fs/promises';
import { button, editorText, expect, openSource, replaceText, showPanel, statusLine, test } from './playground';

const WIDENING = `func.func @f() -> f32 {
  %x = arith.constant 2.0 : f4E2M1FN
  %s = arith.constant 3.0 : f32
  %wide = arith.scaling_extf %x, %s : f4E2M1FN, f32 to f32
  return %wide : f32
}`;
const BROKEN = 'func.func @f() -> f32 { return %missing : f32 }';
const release = (page) => page.getByRole('combobox', { name: 'Release' });

async function saved(page, item) {
  const downloading = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: item }).click();
  const file = await downloading;
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') };
}

test('a result names the readings that differ, and its exports say when it is stale', async ({ page }) => {
  await openSource(page, WIDENING);
  await expect(page.getByRole('region', { name: 'Chosen value' })).toContainText('4 under exponent, 8 under nearest');
  await expect(editorText(page)).toContainText(/6\s·\sreadings\sdiffer/);

  await replaceText(page, BROKEN);
  await expect(page.getByRole('note', { name: 'Stale results' })).toContainText('last good results');
  await button(page, 'Copy or download').click();
  const { name, text } = await saved(page, 'Export the run as a test');
  expect(name).toBe('stale-f-test.mlir');
  expect(text).toMatch(/^\/\/ @f has an error.*last good results.*\n\/\/ RUN: /);
  await page.getByRole('button', { name: 'Save figure: Bit layout of %wide' }).last().click();
  const figure = await saved(page, 'Save as SVG');
  expect(figure.text).toMatch(/<desc>@f · llvm-2026-07 · scale reading value.*\n.*last good results/);
});

test('a text that the release cannot read has no target, and the status says why it still ran', async ({ page }) => {
  await page.goto('#lesson=targets&step=4');
  await page
    .getByRole('button', { name: /^Reveal/ })
    .first()
    .click();
  const panel = page.getByRole('tabpanel', { name: 'Target' });
  await expect(panel).toContainText('llvm-22 cannot parse this program');
  await expect(panel).not.toContainText('Smallest target');
  await expect(statusLine(page)).toContainText(/Ran @quantize.*though llvm-22 cannot read this/);

  await page.getByRole('button', { name: /^Target:/ }).click();
  for (const name of ['None', 'Chosen']) await page.getByRole('radio', { name, exact: true }).first().click();
  await expect(page.getByRole('radio', { name: '1.1.draft' })).toBeChecked();
  await expect(page.getByRole('dialog')).toContainText('llvm-22 has no mx_common, mx_fp4e2m1');
});

test('a Scaling case gives the scale as it is held, and keeps the release if that can read it', async ({ page }) => {
  await openSource(page, WIDENING);
  await release(page).selectOption('llvm-22');
  const panel = await showPanel(page, 'Scaling');
  const scaleType = panel.getByLabel('Scale', { exact: true });
  await scaleType.selectOption('f8E4M3FN');
  await expect(panel.getByRole('heading', { name: 'Round-trip error at scale 4', exact: true })).toBeVisible();
  await button(page, 'Open scale 3.9 in the editor').click();
  await expect(statusLine(page)).toContainText('Verified. Ran @scaled');
  await expect(release(page)).toHaveValue('llvm-22');

  await scaleType.selectOption('f8E5M3FNU');
  await expect(panel).toContainText('f8E5M3FNU holds 3.9 as 4');
  await button(page, 'Open scale 3.9 in the editor').click();
  await expect(editorText(page)).toContainText('llvm-22 cannot read this program');
  await expect(release(page)).toHaveValue('llvm-2026-07');
});

test('Markdown is copied during a long run, and says that it has no results', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const [matrix, zero] = ['tensor<1x4000x4000xf16>', 'tensor<1xf16>'];
  const source = `func.func @slow(%a: ${matrix}, %z: ${zero}) -> ${matrix} {
    %0 = tosa.matmul %a, %a, %z, %z : (${matrix}, ${matrix}, ${zero}, ${zero}) -> ${matrix}
    return %0 : ${matrix}
  }`;
  await page.goto(`#src=${encodeURIComponent(source)}`);
  await expect(statusLine(page)).toContainText('Verified. Running');
  await page.getByRole('button', { name: 'Share' }).click();
  await button(page, 'Copy as Markdown').click();
  await expect(page.getByText('the Markdown holds the verdict and no results')).toBeVisible();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/\*\*Verified.*The run had not ended/s);
});
