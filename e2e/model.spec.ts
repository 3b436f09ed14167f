import { readFileSync } from 'node:fs';
import {
  button,
  drop,
  expect,
  expectAccessible,
  narrowcast,
  openExample,
  openSource,
  shareLink,
  showPanel,
  statusLine,
  test,
} from './playground';

const figures = (page) => page.getByRole('region', { name: 'Figures of the plan' });
const choose = (page, name) => page.getByRole('radio', { name, exact: true }).click();

const layer = (size) => `func.func @f(%x: tensor<1x1x${size}xf32>) -> tensor<1x1x${size}xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %w = "tosa.const"() <{values = dense_resource<w> : tensor<1x${size}x${size}xf32>}> : () -> tensor<1x${size}x${size}xf32>
  %y = tosa.matmul %x, %w, %zero, %zero : (tensor<1x1x${size}xf32>, tensor<1x${size}x${size}xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x${size}xf32>
  return %y : tensor<1x1x${size}xf32>
}`;

test('a plan is tried, swept, searched, shared and written into the program', async ({ page, browser }) => {
  await openExample(page, 'digits');
  await expect(figures(page)).toContainText('93.0% from 94.0%');
  await choose(page, '%last');
  await page.getByLabel('Weights', { exact: true }).selectOption('as is');
  await expect(figures(page)).not.toContainText('14.95 dB');
  await expect(page.getByRole('application', { name: /Dataflow/ })).toContainText('%last matmul');
  await expectAccessible(page);

  await choose(page, 'Sweep');
  await button(page, '%first in mxfp4/tosa: 22.84 dB').click();
  await expect(page.getByText('Channels far above the median')).toBeVisible();
  await expect(page.getByRole('heading', { name: /the worst/ })).toBeVisible();
  await expectAccessible(page);

  await choose(page, 'Find a plan');
  await page.getByLabel('at least').fill('24');
  const found = page.getByRole('region', { name: 'Plan found' });
  await expect(found).toContainText('13.27 kB');
  await found.getByRole('button', { name: 'Apply' }).click();
  await choose(page, 'Layers');
  await expect(figures(page)).toContainText('94.0% from 94.0%');

  const reader = await (await browser.newContext()).newPage();
  await reader.goto(await shareLink(page));
  await expect(figures(reader)).toContainText('94.0% from 94.0%');

  await button(page, 'Export').click();
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: /JSON/ }).click(),
  ]);
  const data = 'src/examples/digits/digits';
  const { stderr, status } = narrowcast([
    'quantize',
    `${data}.mlir`,
    '--weights',
    `${data}.safetensors`,
    '--plan',
    await saved.path(),
    '--json',
  ]);
  expect([status, stderr]).toEqual([0, expect.stringContaining('13.27 kB')]);

  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: /TOSA program/ }).click();
  await expect(page.getByRole('tabpanel', { name: 'Target' })).toContainText('mx_fp4e2m1');
  await expect(statusLine(page)).toContainText('Verified. Ran @classify');
});

test('a planned operand opens in Values, whose list can be searched', async ({ page }) => {
  await openExample(page, 'digits');
  await page.getByTitle('Show the weights in Values').first().click();
  await expect(page.getByText('The plan holds it as MXFP4')).toBeVisible();
  await page.getByRole('searchbox', { name: 'Find a value' }).fill('dense_2');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(1);
});

test('figures travel as recorded where the weights cannot', async ({ page, browser }) => {
  const size = 1100;
  const header = JSON.stringify({ w: { dtype: 'F32', shape: [size, size], data_offsets: [0, 4 * size * size] } });
  const weights = Float32Array.from({ length: size * size }, (_, i) => Math.sin(i));
  const file = Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
    Buffer.from(header),
    Buffer.from(weights.buffer),
  ]);
  await openSource(page, layer(size));
  await showPanel(page, 'Model');
  await drop(page.getByRole('banner'), 'w.safetensors', file);
  await expect(page.getByText('are bound by name')).toBeVisible();
  await page.getByLabel('Weights', { exact: true }).selectOption('nvfp4');
  await expect(figures(page)).toContainText(' dB');
  await expect(page.getByRole('note', { name: 'Stand-in data' })).toContainText('random');
  const [qsnr] = /[\d.]+ dB/.exec(await figures(page).innerText());
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: /TOSA program/ }).click();
  await expect(page.getByText('TOSA cannot express nvfp4')).toBeVisible();

  const reader = await (await browser.newContext()).newPage();
  await reader.goto(await shareLink(page));
  await expect(figures(reader)).toContainText(`not computed here: QSNR ${qsnr}`);
});

test('without a layer the panel demonstrates, and a bad plan changes nothing', async ({ page }) => {
  await openSource(page, 'func.func @f() { return }');
  const panel = await showPanel(page, 'Model');
  await expect(panel).toContainText('16.44 dB');
  await button(page, 'Open in the editor').click();
  await expect(figures(page)).toContainText('14.95 dB');
  await page
    .getByLabel('Plan file')
    .setInputFiles({ name: 'p.json', mimeType: 'text/plain', buffer: Buffer.from('{"weight": "bf16"}') });
  await expect(page.getByText("has the unknown key 'weight'")).toBeVisible();
  await expect(figures(page)).toContainText('14.95 dB');
});

test('sweep prints a line for each layer', () => {
  const { stdout } = narrowcast(
    ['sweep', '-', '--format', 'f8E5M2', '--json'],
    readFileSync('src/examples/digits/digits.mlir'),
  );
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([1, 2, 3, 4].map((i) => ({ name: `dense_${i}`, op: 'tosa.matmul', qsnr: expect.any(Number) })));
});
