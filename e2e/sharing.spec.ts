import { editorText, expect, openExample, replaceText, shareLink, showPanel, statusLine, test } from './playground';

const MINE = 'func.func @mine() -> f16 { %0 = arith.constant 0.1 : f16 return %0 : f16 }';

test('the first visit shows an example that has already run, and asks nothing of other hosts', async ({
  page,
  baseURL,
}) => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto('');
  await expect(statusLine(page)).toContainText(/^Verified\. Ran @round_trip in [\d,]+ ms$/);
  await expect(editorText(page)).toContainText('tosa.block_scaled');
  await expect(page.getByRole('tablist', { name: 'Panels' }).getByRole('tab')).toHaveText([
    'Values',
    'Blocks',
    'Diff',
    'Model',
    'Target',
    'Formats',
    'Scaling',
    'Compare',
  ]);
  expect(requests.filter((url) => !url.startsWith(baseURL) && !/^(data|blob):/.test(url))).toEqual([]);
});

test('a shared link reopens the same view in a fresh browser', async ({ page, browser }) => {
  await openExample(page, 'scale-readings');
  await page.getByLabel('Release', { exact: true }).selectOption('llvm-22');
  await page.getByLabel('Scale reading').selectOption('nearest');
  await page.getByLabel('Your scale').fill('2.75');
  const link = await shareLink(page);

  const visitor = await (await browser.newContext()).newPage();
  await visitor.goto(link);
  await expect(statusLine(visitor)).toContainText('Ran @readings');
  await expect(visitor.getByLabel('Release', { exact: true })).toHaveValue('llvm-22');
  await expect(visitor.getByLabel('Scale reading')).toHaveValue('nearest');
  await expect(visitor.getByLabel('Your scale')).toHaveValue('2.75');
  expect(await shareLink(visitor)).toBe(link);
  await visitor.context().close();
});

test('typed work survives a reload, an example and a damaged link', async ({ page }) => {
  await page.goto('');
  await replaceText(page, MINE);
  await expect(statusLine(page)).toContainText('Ran @mine');
  await page.reload();
  await expect(statusLine(page)).toContainText('Ran @mine');

  await page.getByRole('button', { name: 'Examples' }).click();
  await page.getByRole('menuitem', { name: /Try a model/ }).click();
  await expect(statusLine(page)).toContainText('Ran @classify');
  const link = await shareLink(page);

  await page.goto('about:blank');
  await page.goto(link.slice(0, -20));
  await expect(page.getByRole('alert').filter({ hasText: 'link' })).toContainText('damaged or was cut short');
  await expect(statusLine(page)).toContainText('Ran @mine');
});

test("one panel's failure leaves the others standing", async ({ page }) => {
  await page.route('**/ScalingPanel-*.js', (route) => route.abort());
  await openExample(page, 'mxfp4-round-trip');
  await expect(await showPanel(page, 'Scaling')).toContainText('This part of the page failed');
  await expect(await showPanel(page, 'Formats')).toContainText('f8E4M3FN');
  await expect(editorText(page)).toContainText('round_trip');
});

test('the theme follows the system until it is switched', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await page.getByRole('button', { name: 'Switch to the light theme' }).click();
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
});
