import {
  button,
  editorText,
  expect,
  narrowcast,
  openExample,
  openSource,
  savedText,
  shareLink,
  statusLine,
  test,
} from './playground';

test('a test program shows what it prints, and marks what rests on a hole', async ({ page }) => {
  await openExample(page, 'test-program');
  await expect(page.getByRole('region', { name: 'Printed text' })).toContainText('( 0, 1, 2, 4 )');
  await expect(page.getByRole('option', { name: /%total/ })).toContainText('stand-in');
  await expect(page.getByRole('option', { name: /%back/ })).not.toContainText('stand-in');
  const { stdout, stderr } = narrowcast(['run', 'src/examples/test-program.mlir', '--printed']);
  expect(stdout).toMatch(/^\( 0, 1, 2, 4 \)\n\S+\n$/);
  expect(stderr).toContain('@read_sensor is only declared');
});

test('lowered code has values, and explains an element of a linalg op', async ({ page }) => {
  await openExample(page, 'scaled-matmul-in-linalg');
  await expect(page.getByRole('region', { name: 'Selected element' })).toContainText('linalg.generic');
});

test('older TOSA runs, travels in a link as written, and upgrades with one click', async ({ page }) => {
  await openExample(page, 'older-tosa');
  await page.goto(await shareLink(page));
  await expect(page.getByText('This text is written as LLVM 15 to 21 wrote it').first()).toBeVisible();
  await button(page, 'Upgrade').dblclick();
  await expect(editorText(page)).toContainText('tosa.conv2d');
  await expect.poll(() => savedText(page)).toContain('// ReLU6.');
  await expect(statusLine(page)).toContainText('Verified. Ran @layer');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editorText(page)).toContainText('tosa.fully_connected');

  const { stdout } = narrowcast(['upgrade', 'src/examples/older-tosa.mlir']);
  expect([
    narrowcast(['check', '-'], stdout).status,
    narrowcast(['check', 'src/examples/older-tosa.mlir']).status,
  ]).toEqual([0, 1]);
});

test('loose ops are wrapped, also after the offer was declined', async ({ page }) => {
  const fragment = '%y = arith.truncf %x : f32 to f4E2M1FN';
  await openSource(page, fragment);
  await button(page, 'Leave it').click();
  await button(page, 'Tidy').click();
  await page.getByRole('menuitem', { name: 'Wrap in a function' }).click();
  await expect(statusLine(page)).toContainText('Ran @');
  await expect(editorText(page)).toContainText('%x: f32');
  expect(narrowcast(['run', '-'], narrowcast(['tidy', '-'], fragment).stdout).status).toBe(0);
});
