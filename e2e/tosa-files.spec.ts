import { readFileSync } from 'node:fs';
import { drop, editorText, expect, narrowcast, openExample, savedText, statusLine, test } from './playground';

const pathOf = (name) => `src/engine/data/tosa-file/fixtures/${name}.tosa`;

test('a .tosa file opens in the page and on the command line, and a damaged one loses nothing', async ({
  page,
  baseURL,
}) => {
  const body = page.locator('body');
  await openExample(page, 'resize');
  await drop(body, 'offsets.tosa', readFileSync(pathOf('offsets')));
  await expect.poll(() => savedText(page)).toContain('%least = tosa.argmin %wide axis(1)');
  await expect(statusLine(page)).toContainText('Ran @main');
  await expect.poll(() => savedText(page)).toContain('4096 bytes #');

  const cut = readFileSync(pathOf('layer')).subarray(0, 2000);
  await drop(body, 'cut.tosa', cut);
  await expect(page.getByText('cut.tosa could not be opened: the .tosa file is damaged')).toBeVisible();
  await page.reload();
  await expect(editorText(page)).toContainText('tosa.const values(');
  await expect(statusLine(page)).toContainText('Ran @main');

  expect(narrowcast(['check', '-', '--release', 'llvm-22'], readFileSync(pathOf('layer')))).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(narrowcast(['run', pathOf('flow')]).stdout).toContain('140737488355327 -2');
  expect(narrowcast(['run', pathOf('offsets')]).stderr).toContain('note: this model needs --release llvm-2026-11');
  expect(narrowcast(['run', '-'], cut)).toMatchObject({ status: 1, stderr: expect.stringContaining('cut short') });
  await page.goto(narrowcast(['link', pathOf('layer'), '--base', baseURL]).stdout.trim());
  await expect(page.getByRole('option', { name: /%conv_sum_0/ })).toBeVisible();
  await expect(statusLine(page)).toContainText('Ran @main');
});
