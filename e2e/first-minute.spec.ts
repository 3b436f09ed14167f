import {
  button,
  drop,
  editorText,
  expect,
  openExample,
  openSource,
  replaceText,
  shareLink,
  showPanel,
  statusLine,
  test,
} from './playground';

const tab = (page, name) => page.getByRole('tab', { name, exact: true });

test('the menu starts from tasks, and the editor folds away without losing its history', async ({ page }) => {
  await page.goto('');
  await replaceText(page, 'func.func @mine() { return }');
  await button(page, 'Fold the editor away').click();
  await expect(editorText(page)).toBeHidden();
  await button(page, 'Show the editor').click();
  await editorText(page).click();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(statusLine(page)).toContainText('Ran @round_trip');
  for (const [task, panel] of [
    ['Check a patch', 'Diff'],
    ['See a format', 'Formats'],
    ['Try a model', 'Model'],
    ['Inspect a checkpoint', 'Blocks'],
    ['Explain a mismatch', 'Compare'],
  ]) {
    await button(page, 'Examples').click();
    await page.getByRole('menuitem', { name: task }).click();
    await expect(tab(page, panel)).toHaveAttribute('aria-selected', 'true');
  }
});

test('search knows the usual names', async ({ page }) => {
  await page.goto('');
  await button(page, 'Examples').click();
  await page.getByRole('menuitem', { name: 'Lessons and examples' }).click();
  for (const [usual, found] of [
    ['denormal', /Subnormal/],
    ['fp16', /Half-precision/],
    ['bfloat16', /./],
  ]) {
    await page.getByRole('searchbox').fill(usual);
    await expect(page.getByRole('dialog').getByRole('listitem').filter({ hasText: found }).first()).toBeVisible();
  }
});

test('a tensor and a plan that are dropped anywhere go to their panels', async ({ page }) => {
  await openExample(page, 'digits');
  await drop(page.getByRole('banner'), 'x.csv', '1,2\n3,4.5\n');
  await expect(page.getByRole('tabpanel', { name: 'Compare' })).toContainText('x.csv: 2×2');
  await drop(page.getByRole('banner'), 'plan.json', '{"weights": "bf16"}');
  await expect(page.getByRole('region', { name: 'Figures of the plan' })).toContainText('16.00');
});

test('Share says that a link is local, and a link of another site opens here', async ({ page }) => {
  await openSource(page, 'func.func @sent() { return }');
  await button(page, 'Share').click();
  await expect(page.getByText('opens only on this machine')).toBeVisible();
  const { hash } = new URL(await page.getByRole('textbox', { name: 'Link' }).inputValue());
  await page.goto('about:blank');
  await openExample(page, 'resize');
  await button(page, 'My work').click();
  await page.getByRole('menuitem', { name: 'Open a link' }).click();
  await page.getByRole('textbox', { name: 'Link' }).fill(`https://elsewhere.invalid/tools/${hash}`);
  await page.keyboard.press('Enter');
  await expect(statusLine(page)).toContainText('Ran @sent');
});

test('a remote advances whatever has the focus, and Escape in the editor stays', async ({ page }) => {
  await page.goto('#lesson=block-scales');
  await button(page, 'Present').click();
  await page.getByLabel('Release').focus();
  await page.keyboard.press('PageDown');
  await page.keyboard.press('PageDown');
  await expect(page.getByRole('navigation', { name: 'Steps' })).toContainText('2 of');
  await expect(page.getByLabel('Release')).toHaveValue('llvm-2026-07');
  await editorText(page).click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Leave presenter mode' })).toBeVisible();
});

test("a lesson's panel follows its program, and the last lesson ends", async ({ page }) => {
  await page.goto('#lesson=e4m3-overflow');
  await button(page, 'Reveal the answer').click();
  await expect(statusLine(page)).toContainText('Ran @round');
  await replaceText(
    page,
    'func.func @round() -> f8E4M3FN { %x = arith.constant 0.3 : f32 %stored = arith.truncf %x : f32 to f8E4M3FN return %stored : f8E4M3FN }',
  );
  await expect(page.getByRole('tabpanel', { name: 'Formats' }).getByRole('textbox').first()).toHaveValue('0.3');

  await page.goto('#lesson=targets&step=4');
  await button(page, 'Reveal the answer').click();
  await expect(page.getByRole('button', { name: 'That was the last lesson' })).toBeVisible();
});

test('Enter in the Scaling chart opens the point that the arrows reached', async ({ page }) => {
  await openExample(page, 'resize');
  await (await showPanel(page, 'Scaling')).getByRole('application').focus();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByText('press Enter')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(editorText(page)).toContainText('scaling_truncf');
});

test('a walk-through is shared from its start, as it was captured, and an answer of "4." is a number', async ({
  page,
}) => {
  await page.goto('#lesson=e4m3-overflow&step=2');
  await expect(statusLine(page)).toContainText('Ran @');
  await replaceText(page, 'func.func @changed() { return }');
  const link = await shareLink(page);
  await page.goto('about:blank');
  await page.goto(link);
  await expect(page.getByRole('navigation', { name: 'Steps' })).toContainText('1 of');
  await button(page, 'Edit notes and steps').click();
  await page.getByRole('textbox', { name: /answer/i }).fill('4.');
  await button(page, 'Edit notes and steps').click();
  await button(page, 'Reveal the answer').click();
  await expect(page.getByRole('region', { name: 'Notes and steps' }).getByText('4.', { exact: true })).toBeVisible();
  await button(page, 'Next step').click();
  await expect(statusLine(page)).toContainText('Ran @round');
});
