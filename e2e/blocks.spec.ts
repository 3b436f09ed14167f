import {
  editorText,
  expect,
  expectAccessible,
  openExample,
  openSource,
  shareLink,
  showPanel,
  test,
} from './playground';

const MXFP4 = 'tensor<2x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>';
const row = (...first) => `[${Array.from({ length: 32 }, (_, k) => first[k] ?? '0.0').join(', ')}]`;
const TWO_BLOCKS = `func.func @f() -> ${MXFP4} {
  %x = "tosa.const"() <{values = dense<[${row('6.5', '0.125')}, ${row('7.0')}]> : tensor<2x32xf32>}> : () -> tensor<2x32xf32>
  %p = tosa.cast %x : (tensor<2x32xf32>) -> ${MXFP4}
  return %p : ${MXFP4}
}`;

const elementRow = (panel, place) =>
  panel.getByRole('row').filter({ has: panel.page().getByRole('button', { name: `Element ${place}`, exact: true }) });

test('a block opens its elements and explains its scale, and a link keeps it', async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await openSource(page, TWO_BLOCKS);
  const panel = await showPanel(page, 'Blocks');
  await expect(elementRow(panel, 0).getByRole('cell')).toHaveText(['6.5', '0 11 1', '6 clipped', '-0.5']);
  await expect(elementRow(panel, 1).getByRole('cell')).toHaveText(['0.125', '0 00 0', '0 flushed', '-0.13']);
  await expect(elementRow(panel, 10)).toBeInViewport({ ratio: 1 });
  await expect(panel).toContainText("OCP's floor rule chooses the same scale.");

  await panel.getByRole('application', { name: 'The blocks of %p' }).press('ArrowDown');
  await expect(panel).toContainText('Block [1, 0–31] has the scale 2^1 = 2');
  await expect(panel).toContainText("OCP's floor rule would choose 2^0, which reaches only 6.");
  await expect(elementRow(panel, 0).getByRole('cell')).toHaveText(['7', '0 11 0', '8', '1']);
  await elementRow(panel, 5).click();
  await expect(panel.getByRole('heading', { name: '%p[1, 5] = 0' })).toBeVisible();

  await expectAccessible(page, { within: ['[role="tabpanel"]'] });

  const link = await shareLink(page);
  await page.goto('about:blank');
  await page.goto(link);
  await expect(elementRow(panel, 5)).toHaveAttribute('data-selected', 'true');
  await expect(panel).toContainText('Block [1, 0–31]');
});

test("on a projector, a lesson's block, its selected row and its element are all in view", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('#lesson=block-scales&step=2');
  await page.getByRole('button', { name: 'Reveal the answer' }).click();
  const panel = page.getByRole('tabpanel', { name: 'Blocks' });
  await elementRow(panel, 1).getByRole('button').press('PageDown');
  for (const part of [
    panel.getByRole('region', { name: 'Selected block' }),
    elementRow(panel, 11),
    panel.getByRole('list', { name: 'Steps' }),
  ]) {
    await expect(part).toBeInViewport({ ratio: 0.95 });
  }
});

test('the picker lists constants and pairs', async ({ page }) => {
  await openExample(page, 'block-scaled-constants');
  const panel = await showPanel(page, 'Blocks');
  await panel.getByRole('combobox', { name: 'Value' }).selectOption('%int8: 2×64 mxint8');
  await expect(panel).toContainText('The scale is written in the constant %int8');
  await expect(elementRow(panel, 0).getByRole('cell')).toHaveText(['0xD0', '-0.75', '-0.75']);

  await openExample(page, 'draft-ops');
  await showPanel(page, 'Blocks');
  await expect(panel.getByRole('option')).toHaveText([/^%x_data with %x_scale/, /^%w_data with %w_scale/]);
});

test('a program without blocks gets a demonstration, which leaves its selection alone', async ({ page }) => {
  await openExample(page, 'half-precision-pooling');
  const panel = await showPanel(page, 'Blocks');
  await elementRow(panel, 9).click();
  await expect(panel.getByRole('heading', { name: '%packed[0, 9] = 0.25' })).toBeVisible();
  await expect(panel).toContainText('example, not your program');

  const values = await showPanel(page, 'Values');
  await expect(values.getByRole('heading', { name: '%in_f16[0, 0, 0, 0] = 0.5' })).toBeVisible();

  await showPanel(page, 'Blocks');
  await panel.getByRole('button', { name: 'Open in the editor' }).click();
  await expect(editorText(page)).toContainText('@round_trip');
});
