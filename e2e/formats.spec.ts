import { expect, expectAccessible, openSource, shareLink, showPanel, test } from './playground';

const SOURCE = `func.func @main() -> f16 {
  %c = arith.constant -6.5 : f16
  return %c : f16
}`;

async function openFormats(page) {
  await openSource(page, SOURCE);
  const panel = await showPanel(page, 'Formats');
  return {
    panel,
    picker: panel.getByRole('combobox', { name: 'Format', exact: true }),
    number: panel.getByRole('textbox', { name: 'Number or bits' }),
    stored: panel.getByRole('definition').first(),
    outcome: panel.getByRole('region', { name: 'Stored value' }),
    show: (name) => panel.getByRole('radio', { name }).click(),
  };
}

const rowOf = (page, name) => page.getByRole('row').filter({ has: page.getByRole('rowheader', { name, exact: true }) });

test('a typed number is rounded once, and bad input loses nothing', async ({ page }) => {
  const { panel, picker, number, stored, outcome } = await openFormats(page);
  await number.fill('1.0625');
  await expect(stored).toHaveText('1');
  await expect(outcome).toContainText('the one whose last bit is 0');
  await number.fill('1.06250000000000000001');
  await expect(stored).toHaveText('1.125');

  await number.fill('0x1FF');
  await expect(number).toHaveAccessibleDescription('That pattern takes 9 bits, and f8E4M3FN has 8.');
  await expect(stored).toHaveText('1.125');

  await number.fill('1/10');
  await picker.selectOption('f32');
  await expect(stored).toHaveText('0.100000001490116119384765625');
  await expect(outcome).toContainText('+1.49e-9, relative +1.49e-8');
  await panel.getByRole('button', { name: 'Next value down' }).click();
  await expect(number).toHaveValue('0x3DCCCCCC');

  await picker.selectOption('i64');
  await number.fill('9007199254740993');
  await expect(stored).toHaveText('9007199254740993');
});

test('bits, the code table and the number line change the value from the keyboard', async ({ page }) => {
  const { panel, picker, number, stored, show } = await openFormats(page);
  await number.fill('6.5');
  await expect(panel).toContainText('(−1)^(0) × 2^(9−7) × 1.101b = 6.5');
  await panel.getByRole('button', { name: 'Bit 7, sign' }).click();
  await expect(stored).toHaveText('-6.5');
  await page.keyboard.press('ArrowRight');
  await expect(panel.getByRole('button', { name: 'Bit 6, exponent' })).toBeFocused();
  await page.keyboard.press('Space');
  await expect(stored).toHaveText('-0.025390625');

  await panel.getByRole('slider', { name: /linear/ }).press('End');
  await expect(stored).toHaveText('448');
  await picker.selectOption('f4E2M1FN');
  await show('Code table');
  const cells = panel.getByRole('table').getByRole('button');
  await expect(cells).toHaveText('0 0.5 1 1.5 2 3 4 6 -0 -0.5 -1 -1.5 -2 -3 -4 -6'.split(' '));
  await cells.nth(5).click();
  await page.keyboard.press('ArrowDown');
  await expect(stored).toHaveText('-3');
  await expect(cells.nth(13)).toBeFocused();
});

test('one number goes into all formats under the chosen rounding', async ({ page }) => {
  const { panel, number, show } = await openFormats(page);
  await show('All formats');
  await number.fill('500');
  await expect(rowOf(page, 'f8E4M3FN')).toContainText(/nan.*overflow/);
  await expect(rowOf(page, 'f8E5M2').getByRole('cell')).toHaveText([
    '512',
    '0 11000 00',
    '+0.024',
    '+0.188',
    'nearest',
  ]);
  await expect(rowOf(page, 'i8')).toContainText('undefined');

  await panel.getByRole('checkbox', { name: 'Saturate' }).check();
  await panel.getByRole('combobox', { name: 'Rounding' }).selectOption('toward zero');
  await expect(rowOf(page, 'f8E5M2')).toContainText('448');
  await expect(rowOf(page, 'i8')).not.toContainText('undefined');
});

test("the program's selected element is loaded with its format", async ({ page }) => {
  const { panel, picker, number, stored } = await openFormats(page);
  await panel.getByRole('button', { name: 'Load %c' }).click();
  await expect(picker).toHaveValue('f16');
  await expect(number).toHaveValue('0xC680');
  await expect(stored).toHaveText('-6.5');
});

test('an own format is checked, shared, edited and removed', async ({ page, browser }) => {
  const { panel, picker, number, stored, show } = await openFormats(page);
  await show('Own formats');
  const name = panel.getByRole('textbox', { name: 'Name' });
  await name.fill('BF16');
  await expect(panel).toContainText('BF16 is the name of a built-in format.');
  await name.fill('tiny');
  await panel.getByRole('combobox', { name: 'Special values' }).selectOption('ieee');
  await panel.getByRole('textbox', { name: 'Mantissa bits' }).fill('0');
  await expect(panel).toContainText('takes at least one mantissa bit');
  await expect(panel.getByRole('button', { name: 'Add format' })).toBeDisabled();
  await panel.getByRole('textbox', { name: 'Mantissa bits' }).fill('2');
  await name.press('Enter');
  await expect(picker).toHaveValue('tiny');
  await number.fill('13.1');
  await expect(stored).toHaveText('14');

  await show('All formats');
  const visitor = await browser.newPage();
  await visitor.goto(await shareLink(page));
  await expect(rowOf(visitor, 'tiny')).toContainText('0 110 11');
  await visitor.close();

  await show('Own formats');
  await panel.getByRole('button', { name: 'Edit tiny' }).click();
  await panel.getByRole('textbox', { name: 'Bias' }).fill('4');
  await panel.getByRole('button', { name: 'Save changes' }).click();
  await expect(stored).toHaveText('inf');
  await panel.getByRole('button', { name: 'Remove tiny' }).click();
  await expect(picker).toHaveValue('f8E4M3FN');
  await expect(picker).not.toContainText('tiny');
});

test('every section is accessible and fits a phone', async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 390, height: 844 });
  const { picker, show } = await openFormats(page);
  await picker.selectOption('f64');
  for (const section of ['Range', 'Code table', 'All formats', 'Own formats']) {
    await show(section);
    await expectAccessible(page, { within: ['[role=tabpanel][id$=formats]'], anyImpact: true });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
});
