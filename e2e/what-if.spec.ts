import { readFile } from 'node:fs/promises';
import { button, editorText, expect, expectAccessible, openSource, replaceText, shareLink, test } from './playground';

const through = (type, size = 4) => `func.func @f() -> tensor<${size}xf32> {
  %x = arith.constant dense<[${['1.0', '1.125', '2.25', '3.0'].slice(0, size).join()}]> : tensor<${size}xf32>
  %q = arith.truncf %x : tensor<${size}xf32> to tensor<${size}x${type}>
  %y = arith.extf %q : tensor<${size}x${type}> to tensor<${size}xf32>
  return %y : tensor<${size}xf32>
}`;

const cellsOf = (page, name) => page.getByRole('row', { name }).getByRole('cell');

async function pinAndChange(page, source) {
  await openSource(page, through('f16'));
  await page.getByRole('radio', { name: 'What if?' }).click();
  await button(page, 'Pin this run').click();
  await expect(cellsOf(page, 'result 0').first()).toHaveText('none');
  await replaceText(page, source);
}

test('compares a changed type with the pinned run, also from a link', async ({ page, context }) => {
  await pinAndChange(page, through('f8E5M2'));
  // 1.125 and 2.25 are ties that go down: 10 log10(16.328125 / 0.078125) = 23.2 dB.
  const figures = ['2/4', 'f32', 'exact', '0', 'f32', '23.2 dB', '0.25'];
  await expect(cellsOf(page, 'result 0')).toHaveText(figures);
  await expect(page.getByRole('region', { name: 'Changed lines' }).locator('mark').first()).toHaveText('f16');
  await page.getByRole('application', { name: /change of %y/ }).press('ArrowRight');
  const element = page.getByRole('region', { name: 'Chosen element in both runs' }).getByRole('definition');
  await expect(element).toHaveText(['%y[1]', '1.125', '1', '-0.125']);
  await expectAccessible(page, { within: ['[aria-label="Chosen value"]'], anyImpact: true });

  const reader = await context.newPage();
  await reader.goto(await shareLink(page));
  await expect(cellsOf(reader, 'result 0')).toHaveText(figures);
  await page.reload();
  await expect(cellsOf(page, 'result 0')).toHaveText(figures);
});

test('copes with another shape, and restores, re-pins and unpins', async ({ page }) => {
  await pinAndChange(page, through('bf16', 3));
  const differing = cellsOf(page, 'result 0').first();
  await expect(differing).toHaveText('other shape');
  await expect(page.getByRole('application', { name: /Heat map/ })).toHaveCount(2);
  await button(page, 'Restore pinned').click();
  await expect(differing).toHaveText('none');
  await expect(editorText(page)).toContainText('4xf16');
  await button(page, 'Undo').click();
  await expect(button(page, 'Undo')).toBeHidden();
  await expect(differing).toHaveText('other shape');
  await button(page, 'Re-pin').click();
  await expect(differing).toHaveText('none');
  await expect(editorText(page)).toContainText('3xbf16');
  await button(page, 'Unpin').click();
  await expect(button(page, 'Pin this run')).toBeVisible();
});

test('the offer to undo a restore ends before it could destroy newer text', async ({ page }) => {
  await pinAndChange(page, through('bf16'));
  await button(page, 'Restore pinned').click();
  await expect(button(page, 'Undo')).toBeVisible();
  await replaceText(page, through('f8E5M2'));
  await expect(button(page, 'Undo')).toBeHidden();
});

test('takes a value and a test away', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openSource(page, through('f8E5M2').replace('@f', '@"../a b"'));
  const choose = async (name) => {
    await button(page, 'Copy or download').click();
    await page.getByRole('menuitem', { name }).click();
  };
  const saved = async (name) => {
    const [file] = await Promise.all([page.waitForEvent('download'), choose(name)]);
    return [file.suggestedFilename(), await readFile(await file.path())];
  };
  await choose('MLIR constant');
  await expect(page.getByText('Copied %y')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    '%y = arith.constant dense<[1.000000e+00, 1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<4xf32>',
  );
  expect((await saved('CSV')).map(String)).toEqual(['a-b-y.csv', '1\n1\n2\n3\n']);
  const [, npy] = await saved('.npy');
  expect([npy.toString('latin1', 1, 6), npy.readFloatLE(npy.length - 4)]).toEqual(['NUMPY', 3]);
  const [name, text] = await saved('as a test');
  expect(name).toBe('a-b-test.mlir');
  expect(String(text)).toContain('// CHECK-SAME: "values":["1","1","2","3"]');
});
