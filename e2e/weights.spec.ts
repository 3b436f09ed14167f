import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import {
  button,
  drop,
  editorText,
  expect,
  expectAccessible,
  openExample,
  savedText,
  shareLink,
  statusLine,
  test,
} from './playground';

/** Bytes that do not compress, so that a link cannot carry many. */
const noise = (length, seed = '') => createHash('shake256', { outputLength: length }).update(seed).digest();
const hex = (bytes) => bytes.toString('hex').toUpperCase();

function safetensors(tensors) {
  let end = 0;
  const entries = Object.entries(tensors).map(([name, [dtype, shape, bytes]]) => [
    name,
    { dtype, shape, data_offsets: [end, (end += bytes.length)] },
  ]);
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const length = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
  return Buffer.concat([length, header, ...Object.values(tensors).map(([, , bytes]) => bytes)]);
}

const COUNT = 2 ** 20;
const [WEIGHT, BIAS] = [noise(COUNT), noise(2048, 'bias')];
const PROGRAM = `func.func @main() -> (tensor<${COUNT}xi8>, tensor<2048xi8>) {
  %w = arith.constant dense_resource<w> : tensor<${COUNT}xi8>
  %b = arith.constant dense<"0x${hex(BIAS)}"> : tensor<2048xi8>
  return %w, %b : tensor<${COUNT}xi8>, tensor<2048xi8>
}
`;
const MODEL = `${PROGRAM}{-#\n  dialect_resources: { builtin: {\n    w: "0x01000000${hex(WEIGHT)}"\n  } }\n#-}\n`;
const WEIGHTS = safetensors({ w: ['I8', [COUNT], WEIGHT] });

const body = (page) => page.locator('body');
const weightsSection = (page) => page.getByRole('region', { name: 'Weights' });

async function savedFile(page) {
  await button(page, 'My work').click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Save as .mlir' }).click();
  return readFileSync(await (await download).path(), 'utf8');
}

test('a model opens with short references, saves as it was, and its link asks for the file', async ({
  page,
  browser,
}) => {
  await openExample(page, 'resize');
  await drop(body(page), 'model.mlir', MODEL);
  await expect(statusLine(page)).toContainText('Ran @main');
  await expect(editorText(page)).toContainText(
    `[${COUNT} bytes #${createHash('sha256').update(WEIGHT).digest('hex').slice(0, 8)}`,
  );
  expect((await savedFile(page)) === MODEL).toBe(true);

  const link = await shareLink(page);
  expect(link.length).toBeLessThan(3000);
  await expect.poll(() => savedText(page)).toContain('bytes #');
  const tab = await page.context().newPage();
  await tab.goto(link);
  await expect(statusLine(tab)).toContainText('Ran @main');

  const stranger = await browser.newPage();
  await stranger.goto(link);
  await expect(stranger.getByText("Missing data: the .mlir file's constant data")).toBeVisible();
  await expect(statusLine(stranger)).not.toContainText(/Ran @|Running|Checking/);
  await stranger
    .getByLabel('Missing file')
    .setInputFiles({ name: 'copy.mlir', mimeType: '', buffer: Buffer.from(MODEL) });
  await expect(statusLine(stranger)).toContainText('Ran @main');
  await expect(stranger.getByText('Missing data')).toBeHidden();
  await stranger.close();
});

test('pasted constants are lifted, and survive undo and formatting', async ({ page }) => {
  await openExample(page, 'resize');
  await editorText(page).click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.getByRole('textbox', { name: 'MLIR program' }).evaluate(
    (editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    },
    MODEL.replace('  %b', '%b'),
  );
  await expect(statusLine(page)).toContainText('Ran @main');
  await editorText(page).getByText('2048 bytes').hover();
  await expect(page.getByText('2,048 bytes of constant data')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editorText(page)).not.toContainText('bytes #');
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await button(page, 'Format').click();
  await expect.poll(async () => (await savedFile(page)) === MODEL).toBe(true);
});

test('elided weights are marked as stand-ins until a dropped file binds them', async ({ page }) => {
  const halves = (count) => Buffer.from(new Uint16Array(count).fill(0x3800).buffer);
  const first = { 'fc1.weight': ['F16', [64, 32], halves(2048)] };
  await openExample(page, 'elided-weights');
  await expect(page.getByText('Stand-in weights: 2 constants have no data').first()).toBeVisible();
  await button(page, 'List').click();
  await expectAccessible(page, { within: ['[aria-label="Weights"]'] });

  await drop(body(page), 'other.safetensors', WEIGHTS);
  await expect(page.getByText("it holds 'w', and the text names 'fc1.weight', 'fc2.weight'")).toBeVisible();
  await drop(body(page), 'first.safetensors', safetensors(first));
  await expect(weightsSection(page)).toContainText("the weights have no tensor 'fc2.weight'");
  await drop(body(page), 'second.safetensors', safetensors({ 'fc2.weight': ['F16', [10, 32], halves(320)] }));
  await expect(weightsSection(page)).toContainText('has the shape [10, 32]');
  await drop(weightsSection(page), 'second.safetensors', safetensors({ 'fc2.weight': ['F16', [32, 10], halves(320)] }));
  await expect(statusLine(page)).toContainText('Ran @mlp');
  await expect(page.getByText('Stand-in weights')).toHaveCount(0);

  await expect.poll(() => savedText(page)).toContain('fc2.weight');
  await page.reload();
  await expect(weightsSection(page)).toContainText('1 from second.safetensors');
  await button(page, 'Unbind').click();
  await expect(weightsSection(page)).toContainText('2 generated');
});

test('the command line runs, expands and links a model, and saves its results', async ({ page, baseURL }, testInfo) => {
  const narrowcast = (input, ...words) =>
    spawnSync(process.execPath, ['dist/cli/narrowcast.js', ...words], { input, encoding: 'utf8', maxBuffer: 2 ** 26 });
  const [weights, output] = ['w.safetensors', 'results.npz'].map((name) => testInfo.outputPath(name));
  const saved = () => unzipSync(readFileSync(output));
  writeFileSync(weights, WEIGHTS);

  const misfit = narrowcast(
    PROGRAM.replaceAll(`${COUNT}xi8`, `${COUNT}xf32`),
    'run',
    '-',
    '--weights',
    weights,
    '--output',
    output,
  );
  expect(misfit.stderr).toContain("<stdin>:2:8: error: the weights' tensor 'w' is i8");
  expect([misfit.status, existsSync(output)]).toEqual([1, false]);
  for (const call of [
    [MODEL, 'run', '-'],
    [PROGRAM, 'run', '-', '--weights', weights],
  ]) {
    expect(narrowcast(...call, '--output', output)).toMatchObject({ status: 0, stderr: '' });
    expect(Object.keys(saved())).toEqual(['result0.npy', 'result1.npy']);
    expect(WEIGHT.equals(saved()['result0.npy'].subarray(-COUNT))).toBe(true);
  }
  const standIn = narrowcast(PROGRAM, 'run', '-', '--json', '--output', output);
  expect(JSON.parse(standIn.stdout).standIns).toEqual(['w']);
  expect(standIn.stderr).toContain('@main ran on stand-in weights');
  expect(strFromU8(saved()['stand_ins.npy']).replaceAll('\0', '')).toContain('generated from seed 0');
  expect(narrowcast(MODEL, 'expand', '-').stdout.includes(`w: "0x01000000${hex(WEIGHT)}"`)).toBe(true);

  const link = narrowcast(PROGRAM, 'link', '-', '--weights', weights, '--base', baseURL);
  expect(link.stderr).toContain('the link names w.safetensors only by hash');
  await page.goto(link.stdout.trim());
  await expect(page.getByText('Missing data: w.safetensors (1.0 MB)')).toBeVisible();
  await drop(body(page), 'renamed.safetensors', WEIGHTS);
  await expect(statusLine(page)).toContainText('Ran @main');
});
