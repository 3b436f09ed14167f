import { expect, expectAccessible, openExample, openSource, shareLink, test } from './playground';

const panelOf = (page) => page.getByRole('tabpanel', { name: 'Values' });
const detailOf = (page) => page.getByRole('region', { name: 'Chosen value' });
const choose = (page, name) => panelOf(page).getByRole('option', { name }).click();
const showMode = (page, name) => detailOf(page).getByRole('radio', { name, exact: true }).click();
const readOut = (page) => detailOf(page).getByRole('status');
const selectedCell = (page) => detailOf(page).getByRole('gridcell', { selected: true });

const UP_TO_23 = [0, 12].map((first) => [0, 4, 8].map((row) => [0, 1, 2, 3].map((k) => first + row + k)));
const COUNTING = `func.func @f() -> tensor<2x3x4xf16> {
  %n = arith.constant dense<${JSON.stringify(UP_TO_23)}> : tensor<2x3x4xi32>
  %x = arith.sitofp %n : tensor<2x3x4xi32> to tensor<2x3x4xf16>
  return %x : tensor<2x3x4xf16>
}`;

test('an element is followed through map, numbers, bits and slices, and into a link', async ({ page, browser }) => {
  await openSource(page, COUNTING);
  const detail = detailOf(page);
  await detail.getByRole('application').press('ArrowDown');
  await page.keyboard.press('ArrowRight');
  await expect(readOut(page)).toHaveText('%x[0, 1, 1] = 5');
  await detail.getByRole('textbox', { name: 'Axis 0' }).fill('1');
  await expect(readOut(page)).toHaveText('%x[1, 1, 1] = 17');

  await showMode(page, 'Numbers');
  await detail.getByRole('combobox', { name: 'Rows' }).selectOption('axis 0');
  await expect(detail.getByRole('gridcell')).toHaveText(['4', '5', '6', '7', '16', '17', '18', '19']);
  await showMode(page, 'Bits');
  await expect(selectedCell(page)).toHaveText('0 10011 0001000000');
  await showMode(page, 'Hex');
  await expect(selectedCell(page)).toHaveText('0x4C40');

  const other = await browser.newPage();
  await other.goto(await shareLink(page));
  await expect(selectedCell(other)).toHaveText('0x4C40');
  await expect(detailOf(other).getByRole('gridcell')).toHaveCount(8);
  await other.close();
});

test('the chart points to the op that hurts, and a click selects it', async ({ page }) => {
  await openExample(page, 'mxfp4-round-trip');
  await choose(page, '%restored');
  await showMode(page, 'Precision');
  const detail = detailOf(page);
  await expect(detail).toContainText(/%packed loses most: tosa.cast, 1\d\.\d dB/);
  await expect(detail.getByRole('row', { name: /^Own/ }).getByRole('cell').first()).toHaveText('∞');
  await detail
    .getByRole('application', { name: /own and inherited error/ })
    .getByText('%packed')
    .click();
  await expect(detail.getByRole('heading', { name: '%packed' })).toBeVisible();
  await expect(detail.getByRole('row', { name: /^Own/ }).getByRole('cell').nth(2)).toHaveText('0.5');
  await expect(readOut(page)).toContainText('total error of %packed[0, 0]');

  const chart = detail.getByRole('application', { name: /own and inherited error/ });
  await chart.press('Home');
  await expect(chart).toContainText(/%gainInherited: exactOwn: 17\d\.\d dB/);
  await chart.press('ArrowRight');
  await expect(chart).toContainText(/%weightsInherited: 18\d\.\d dBOwn: 15\d\.\d dB/);
  await chart.press('Enter');
  await expect(detail.getByRole('heading', { name: '%weights' })).toBeVisible();
});

test('a stuck accumulator shows as one number, half of what it should be', async ({ page }) => {
  await openExample(page, 'half-precision-pooling');
  await expect(detailOf(page).getByLabel('Value of %in_f16')).toHaveText('0.5');
  await showMode(page, 'Precision');
  await expect(panelOf(page).getByRole('option', { name: '%in_f16' })).toContainText('6.0 dB');
  await expect(panelOf(page).getByRole('option', { name: '%in_f32' })).toContainText('exact');
});

test('undefined elements and values that are not comparable give their reasons', async ({ page }) => {
  await openSource(
    page,
    `func.func @f() -> tensor<2xi32> {
      %bits = arith.constant dense<[0x7FC00000, 0]> : tensor<2xi32>
      %x = arith.bitcast %bits : tensor<2xi32> to tensor<2xf32>
      %i = arith.fptosi %x : tensor<2xf32> to tensor<2xi32>
      return %i : tensor<2xi32>
    }`,
  );
  await expect(readOut(page)).toContainText('%i[0] = 0, undefined: NaN has no integer value');
  await showMode(page, 'Precision');
  await expect(detailOf(page)).toContainText(/Not comparable: arith.bitcast reads bit patterns.*line 3/);
});

test('the last of four million elements is within reach, and only a window is drawn', async ({ page }) => {
  await openSource(
    page,
    `func.func @f() -> tensor<2097152x2xi8> {
      %x = arith.constant dense<7> : tensor<2097152x2xi8>
      return %x : tensor<2097152x2xi8>
    }`,
  );
  await showMode(page, 'Numbers');
  const grid = detailOf(page).getByRole('grid');
  await expect(selectedCell(page)).toHaveText('7');
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(grid.getByRole('rowheader').last()).toHaveText('2097151');
  expect(await grid.getByRole('gridcell').count()).toBeLessThan(100);
});

test('a long function is walked from the keyboard', async ({ page }) => {
  const ops = Array.from({ length: 2000 }, (_, i) => `%v${i + 1} = arith.addf %v${i}, %one : f32`);
  await openSource(
    page,
    `func.func @f() -> f32 {\n%one = arith.constant 1.0 : f32\n%v0 = arith.constant 0.0 : f32\n${ops.join('\n')}\nreturn %v2000 : f32\n}`,
  );
  const list = panelOf(page).getByRole('listbox');
  await list.press('PageUp');
  await expect(detailOf(page).getByLabel('Value of %v1990')).toHaveText('1990');
  await list.press('Home');
  await expect(list.getByRole('option', { selected: true })).toContainText('%one');
  expect(await list.getByRole('option').count()).toBeLessThan(40);
});

test('a text without values shows a demonstration', async ({ page }) => {
  await openSource(page, '// nothing yet');
  await expect(panelOf(page)).toContainText('Your program has no values yet');
  await expect(readOut(page)).toContainText(/^%error\[0, 0\] ≈ -?0\.\d+$/);
});

for (const mode of ['Map', 'Bits', 'Precision']) {
  test(`${mode} passes the accessibility checks`, async ({ page }) => {
    await openExample(page, 'mxfp4-round-trip');
    await showMode(page, mode);
    await expect(mode === 'Bits' ? selectedCell(page) : readOut(page)).toBeVisible();
    await expectAccessible(page, {
      within: ['[aria-label="Chosen value"]', '[aria-label^="Values of"]'],
      anyImpact: true,
    });
  });
}
