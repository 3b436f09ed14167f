import { editorText, expect, openExample, showPanel, statusLine, test } from './playground';

test('the Scaling panel gives each reading its line, divisor and expansion', async ({ page }) => {
  await openExample(page, 'scale-readings');
  const panel = page.getByRole('tabpanel', { name: 'Scaling' });
  await expect(panel.locator('.recharts-line')).toHaveCount(3);
  const divisors = panel.getByRole('table', { name: 'Divisor by scale and reading' });
  await expect(divisors.getByRole('row').nth(1).getByRole('cell')).toHaveText(['3 → 2', '2 → 3', '4 → 1.5']);
  await panel.getByLabel('Your scale').fill('5');
  await expect(divisors.getByRole('row').last().getByRole('cell')).toHaveText(['5 → 1', '4 → 1.5', '4 → 1.5']);
  await expect(panel.locator('pre').first()).toContainText('f32 to f8E8M0FNU');
  await expect(panel.locator('pre').last()).not.toContainText('f8E8M0FNU');
});

test('it follows the op under the cursor until a type is chosen', async ({ page }) => {
  await openExample(page, 'scale-readings');
  const panel = page.getByRole('tabpanel', { name: 'Scaling' });
  await editorText(page).getByText('arith.scaling_extf').click();
  await expect(panel.getByRole('heading', { name: /Error of scaling_extf/ })).toBeVisible();
  await panel.getByLabel('Scale', { exact: true }).selectOption('f8E8M0FNU');
  await expect(panel).toContainText('always a power of two');
  await panel.getByRole('button', { name: /Follow %back/ }).click();
  await expect(panel.getByLabel('Scale', { exact: true })).toHaveValue('f32');
});

test('a click on the demonstration opens that case, and Back returns', async ({ page }) => {
  await openExample(page, 'mxfp4-round-trip');
  const panel = await showPanel(page, 'Scaling');
  await expect(panel).toContainText('demonstration');
  const chart = panel.locator('.recharts-wrapper');
  await chart.hover();
  await expect(panel.getByText('to open this case')).toBeVisible();
  await chart.click();
  await expect(statusLine(page)).toContainText('Verified. Ran @scaled');
  await expect(editorText(page)).toContainText('The exponent reading divides by 2 and gives 3');
  await page.goBack();
  await expect(statusLine(page)).toContainText('Ran @round_trip');
});
