import {
  editorText,
  expect,
  expectAccessible,
  openExample,
  openSource,
  shareLink,
  showPanel,
  statusLine,
  test,
} from './playground';

const absOf = (name, element) => `func.func @${name}(%x: tensor<2x${element}>) -> tensor<2x${element}> {
  %0 = tosa.abs %x : (tensor<2x${element}>) -> tensor<2x${element}>
  return %0 : tensor<2x${element}>
}
`;
const control = (page) => page.getByRole('button', { name: /^Target:/ });

test('the draft example lists what its target misses, and one click mends it', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openExample(page, 'draft-ops');
  const panel = page.getByRole('tabpanel', { name: 'Target' });
  await expect(panel).toContainText('misses 3 of 5 requirements');
  await expect(panel.getByRole('row', { name: /extension int64/ })).toContainText(/Missing\s*argmax/);
  await expect(panel.getByRole('button', { name: /^llvm-22/ })).toContainText('4 errors');
  await expectAccessible(page, { within: ['[role=tabpanel][id$=target]'] });

  await panel.getByRole('button', { name: 'Copy flags' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    '-tosa-attach-target="specification_version=1.1.draft level=8k profiles=pro_fp extensions=mxfp,int64" -tosa-validate="strict-op-spec-alignment"',
  );
  await panel.getByRole('button', { name: 'Use this target' }).click();
  await expect(control(page)).toHaveText('Target: 1.1.draft, pro_fp +2');
  await expect(statusLine(page)).not.toContainText('error');

  await panel.getByRole('button', { name: /^llvm-22 Accepts/ }).click();
  await expect(page.getByRole('combobox', { name: 'Release' })).toHaveValue('llvm-22');
});

test('the last requirements stay while the text is broken', async ({ page }) => {
  await openExample(page, 'draft-ops');
  const panel = page.getByRole('tabpanel', { name: 'Target' });
  await expect(panel).toContainText('misses 3 of 5 requirements');
  await editorText(page).getByText('func.func').click();
  await page.keyboard.press('End');
  await page.keyboard.type(')');
  await expect(panel).toContainText('Mend the errors');
  await expect(panel).toContainText('extension int64');
  await expect(panel).not.toContainText('Support in');
});

test("editing a RUN line's target starts from it, and survives a release that lacks an extension", async ({ page }) => {
  const flags = '-tosa-attach-target="specification_version=1.1.draft profiles=pro_fp extensions=mx_common"';
  await openSource(page, `// RUN: mlir-opt %s ${flags} -tosa-validate=strict-op-spec-alignment\n${absOf('f', 'bf16')}`);
  await expect(control(page)).toHaveText('Target: from RUN line');
  await expect(statusLine(page)).toContainText('1 error');
  await control(page).click();
  await page.getByRole('checkbox', { name: /^bf16/ }).check();
  await expect(control(page)).toHaveText('Target: 1.1.draft, pro_fp +2');
  await expect(statusLine(page)).not.toContainText('error');
  await expectAccessible(page, { within: ['[role=dialog]'] });

  await page.keyboard.press('Escape');
  await page.getByRole('combobox', { name: 'Release' }).selectOption('llvm-22');
  await expect(control(page)).toHaveText('Target: 1.1.draft, pro_fp +1');
  await control(page).click();
  await expect(page.getByRole('dialog')).toContainText('llvm-22 has no mx_common');
});

test('a split file is judged by the piece or as a whole', async ({ page }) => {
  await openSource(page, `${absOf('fine', 'bf16')}// -----\n${absOf('double', 'f64')}`);
  const panel = await showPanel(page, 'Target');
  await expect(panel).toContainText('Smallest target for this piece: 1.0, pro_fp, bf16');
  await panel.getByRole('radio', { name: 'All 2 pieces' }).click();
  await expect(panel).toContainText('No target accepts this file');
  await expect(panel.getByRole('row', { name: /Never/ })).toContainText("'f64' is not legal");
});

test("the matrix is searched, shared and opens a program in the release's spelling", async ({ page }) => {
  await openSource(page, 'func.func @f(%x: f32) -> f32 {\n  return %x : f32\n}');
  await page.getByRole('combobox', { name: 'Release' }).selectOption('llvm-2026-11');
  const panel = await showPanel(page, 'Target');
  await expect(panel).toContainText('no TOSA op');
  await panel.getByRole('searchbox').fill('reduce_sum');
  await expect(panel.getByRole('grid').getByRole('rowheader')).toHaveText(['reduce_sum']);
  await panel.getByRole('button', { name: 'tosa.reduce_sum on f16 needs pro_fp' }).click();
  await page.keyboard.press('ArrowRight');
  await expect(panel.getByRole('button', { name: 'tosa.reduce_sum on bf16 needs bf16' })).toBeFocused();
  await expectAccessible(page, { within: ['[role=tabpanel][id$=target]'] });

  const link = await shareLink(page);
  await page.goto('about:blank');
  await page.goto(link);
  await panel.getByRole('button', { name: 'Open tosa.reduce_sum on bf16' }).click();
  await expect(editorText(page)).toContainText('axis(');
  await expect(control(page)).toHaveText('Target: 1.0, pro_fp +1');
  await expect(statusLine(page)).toContainText('Ran @main');
  await expect(statusLine(page)).not.toContainText('error');
});
