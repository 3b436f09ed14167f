import { editorText, expect, expectAccessible, openExample, statusLine, test } from './playground';

const strip = (page) => page.getByRole('region', { name: 'Notes and steps' });
const gallery = (page) => page.getByRole('dialog', { name: 'Lessons and examples' });
const entries = (page, group) => gallery(page).getByRole('list', { name: group }).getByRole('button');
const examplesButton = (page) => page.getByRole('button', { name: 'Examples', exact: true });

async function openGallery(page) {
  await examplesButton(page).click();
  await page.getByRole('menuitem', { name: 'Lessons and examples' }).click();
  const search = gallery(page).getByRole('searchbox');
  await expect(search).toBeFocused();
  return search;
}

test('the gallery searches titles and contents, and works from the keyboard', async ({ page }) => {
  await openExample(page, 'resize');
  const search = await openGallery(page);
  await expect(entries(page, 'Lessons')).toHaveCount(17);
  await expectAccessible(page, { within: ['[role=dialog]'] });

  await search.fill('posit16');
  await expect(gallery(page)).toContainText('Nothing mentions “posit16”');
  await search.fill(' F16  avg_pool2d ');
  await expect(entries(page, 'Lessons')).toHaveText([/f16 against f32 accumulators/]);
  await expect(entries(page, 'Examples')).toHaveText([/Half-precision pooling/]);
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(statusLine(page)).toContainText('Ran @average_of_ones');

  await openGallery(page);
  await page.keyboard.press('Escape');
  await expect(gallery(page)).toBeHidden();
  await expect(examplesButton(page)).toBeFocused();
});

test('on a phone, Enter opens the best match', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openExample(page, 'resize');
  const search = await openGallery(page);
  await expect(gallery(page)).toBeInViewport({ ratio: 1 });
  await search.fill('e4m3');
  await search.press('Enter');
  await expect(page).toHaveURL(/#lesson=e4m3-overflow$/);
  await expect(strip(page)).toContainText('What is stored for 460?');
});

test('a lesson goes from question to answer, and each step has a link', async ({ page, context }) => {
  await page.goto('#lesson=double-rounding');
  const reveal = page.getByRole('button', { name: 'Reveal the answer' });
  await reveal.click();
  await expect(page.getByRole('region', { name: 'Stored value' })).toContainText('1.125');

  await page.getByRole('button', { name: 'Next step' }).click();
  await expect(statusLine(page)).toContainText('Ran @two_routes');
  await expect(strip(page)).toContainText('What is %twice?');
  await expect(page.locator('body')).not.toContainText('1.0625');
  await reveal.click();
  await expect(strip(page)).toContainText('In f16 the number becomes 1.0625');
  await expect(page.getByRole('tabpanel', { name: 'Values' })).toContainText('tie to even');
  await expect(page).toHaveURL(/#lesson=double-rounding&step=2$/);

  const reader = await context.newPage();
  await reader.goto(page.url());
  await expect(strip(reader).getByRole('heading', { level: 2 })).toHaveText('Round twice');
  await expect(editorText(reader)).toContainText('@two_routes');
  await expect(reader.getByRole('button', { name: 'Reveal the answer' })).toBeVisible();
});

test("a lesson's last answer leads to the next lesson", async ({ page }) => {
  await page.goto('#lesson=double-rounding&step=3');
  await page.getByRole('button', { name: 'Reveal the answer' }).click();
  await page.getByRole('button', { name: 'Next lesson' }).click();
  await expect(page).toHaveURL(/#lesson=checking-a-rewrite$/);
  await expect(strip(page)).toContainText('1 of');
});
