// The main journey, which also runs in Firefox.
import { editorText, expect, replaceText, savedText, shareLink, showPanel, statusLine, test } from './playground';

const program = (type) =>
  `func.func @narrow() -> ${type} { %x = arith.constant 465.0 : f32 %y = arith.truncf %x : f32 to ${type} return %y : ${type} }`;

test('visit, make a mistake, mend it, look around and share', async ({ page }) => {
  await page.goto('');
  await expect(statusLine(page)).toContainText('Verified. Ran @round_trip');
  await expect(await showPanel(page, 'Blocks')).toContainText('%packed');

  await replaceText(page, program('f64'));
  await expect(statusLine(page)).toContainText('1 error');
  await expect(page.getByRole('tabpanel', { name: /Problems/ })).toContainText('cast incompatible');

  await replaceText(page, program('f8E5M2'));
  await expect(statusLine(page)).toContainText('Verified. Ran @narrow');
  await expect(await showPanel(page, 'Values')).toContainText('448');
  await expect((await showPanel(page, 'Scaling')).locator('.recharts-line')).toHaveCount(3);

  const link = await shareLink(page);
  await page.goto('about:blank');
  await page.goto(link);
  await expect(editorText(page)).toContainText('f8E5M2');
  await expect(page.getByRole('tab', { name: 'Scaling' })).toHaveAttribute('aria-selected', 'true');
});

test('work is saved, a model is measured, and Diff finds its counterexample', async ({ page }) => {
  await page.goto('');
  await replaceText(page, program('bf16'));
  await expect(statusLine(page)).toContainText('Ran @narrow');
  await expect.poll(() => savedText(page)).toContain('bf16');
  await page.goto('about:blank');
  await page.goto('');
  await expect(editorText(page)).toContainText('bf16');

  await page.goto('about:blank');
  await page.goto('#example=digits');
  await expect(page.getByRole('region', { name: 'Figures of the plan' })).toContainText('14.95 dB');
  await page.goto('about:blank');
  await page.goto('#example=fp4-by-hand');
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('Differs', { ignoreCase: true });
});
