import { readFileSync, writeFileSync } from 'node:fs';
import { ggufOf, safetensorsOf } from '../src/engine/data/checkpoint/testing';
import {
  button,
  drop,
  expect,
  expectAccessible,
  narrowcast,
  openExample,
  shareLink,
  showPanel,
  test,
} from './playground';

const EXAMPLE = 'src/examples/digits/digits';
const table = (page) => page.getByRole('table', { name: 'Tensors of the checkpoint' });
const waves = (count, seed) => Float32Array.from({ length: count }, (_, i) => Math.sin(i * i + seed));
const large = () =>
  safetensorsOf(Object.fromEntries([0, 1, 2].map((i) => [`layer.${i}`, ['F32', [1500, 1024], waves(1500 * 1024, i)]])));

test('a dropped checkpoint is measured, opened in Blocks, held against its original, and shared', async ({
  page,
  browser,
}) => {
  await openExample(page, 'resize');
  await drop(page.getByRole('banner'), 'q.safetensors', readFileSync(`${EXAMPLE}-quantized.safetensors`));
  await expect(table(page).getByRole('row', { name: /first.weight/ })).toContainText('MXFP4');
  await expectAccessible(page);
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as CSV').click()]);
  expect(readFileSync(await saved.path(), 'utf8')).toBe(
    narrowcast(['compare', `${EXAMPLE}-quantized.safetensors`, '--all', '--csv']).stdout,
  );

  await button(page, 'first.weight').click();
  await page.getByLabel('Original weights file').setInputFiles(`${EXAMPLE}.safetensors`);
  await expect(page.getByRole('region', { name: 'The tensor' })).toContainText(
    'MXFP4 (OCP floor) gives all 256 scales',
  );
  await expect(page.getByRole('table', { name: 'Codes of the open block' }).getByRole('row')).toHaveCount(33);
  await expectAccessible(page);
  const reader = await (await browser.newContext()).newPage();
  await reader.goto(await shareLink(page));
  await expect(reader.getByRole('region', { name: 'The tensor' })).toContainText('OCP floor');
});

test('a large file is read where it lies, and asked for again after a reload', async ({ page }) => {
  await page.goto('#example=quantized-checkpoint');
  await showPanel(page, 'Compare');
  const file = { name: 'large.safetensors', mimeType: 'application/octet-stream', buffer: Buffer.from(large()) };
  await page.getByLabel('Checkpoint file').setInputFiles(file);
  await expect(table(page).getByRole('row')).toHaveCount(4);
  await expect(table(page)).toContainText('layer.2');
  await page.reload();
  await expect(page.getByText("Drop 'large.safetensors' again")).toBeVisible();
  await page.getByLabel('Checkpoint file').setInputFiles(file);
  await expect(table(page)).toContainText('layer.2');
});

test('the command line keeps the order of a large file, and decodes an input', () => {
  const path = test.info().outputPath('model.safetensors');
  writeFileSync(path, large());
  const lines = narrowcast(['compare', path, '--all', '--json', '--format', 'nf4']).stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject(
    [0, 1, 2].map((i) => ({ tensor: `layer.${i}`, format: 'nf4', bitsPerValue: 4.5 })),
  );

  writeFileSync(path, ggufOf({ w: [8, [32], Uint8Array.of(0, 0x40, ...Array(32).fill(3))] }));
  const program = 'func.func @f(%x: tensor<32xf32>) -> tensor<32xf32> { return %x : tensor<32xf32> }';
  expect(
    JSON.parse(narrowcast(['run', '-', '--json', '--input', `x=${path}#w:decoded`], program).stdout).results[0]
      .values[31],
  ).toBe('6');
  expect(narrowcast(['inspect', path]).stdout).toContain('32 in Q8_0 (GGUF), 8.50 bits');
});

test('Compare opens on the usual rows, with the rest one click away', async ({ page }) => {
  await page.goto('#example=a-format');
  const rows = (await showPanel(page, 'Compare')).getByRole('table', { name: 'Error in each format' });
  await expect(rows.getByRole('row')).toHaveCount(15);
  await page.getByLabel('With a Hadamard rotation').check();
  await expect(rows.getByRole('button', { name: 'NF4 (groups of 64, Hadamard)' })).toBeVisible();
  await page.getByRole('radio', { name: 'All', exact: true }).click();
  await expect(rows.getByRole('button', { name: 'Q4_1 (GGUF)' })).toBeVisible();
});
