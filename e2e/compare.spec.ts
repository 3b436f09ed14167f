import { spawnSync } from 'node:child_process';
import {
  drop,
  editorText,
  expect,
  expectAccessible,
  openSource,
  shareLink,
  showPanel,
  statusLine,
  test,
} from './playground';

const PROGRAM = `func.func @main() -> tensor<4xf32> {
  %w = "tosa.const"() <{values = dense<[8.0, 0.25, 1.0, 0.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  return %w : tensor<4xf32>
}`;

async function openCompare(page, source?) {
  await openSource(page, PROGRAM);
  const panel = await showPanel(page, 'Compare');
  await panel.getByRole('radio', { name: 'All', exact: true }).click();
  if (source) await panel.getByRole('radio', { name: source }).click();
  return panel;
}

const rowOf = (panel, name) =>
  panel.getByRole('row').filter({ has: panel.page().getByRole('button', { name, exact: true }) });

/** In E2M1 without a scale, 8, 0.25, 1 and 0 become 6, 0, 1 and 0: the MSE is 4.0625 / 4. */
const expectWorkedFigures = (panel) =>
  expect(rowOf(panel, 'f4E2M1FN (no scale)').getByRole('cell')).toHaveText([
    '4.00',
    /12\.05/,
    '1.016e+0',
    '2.000e+0',
    '25.00%',
    '25.00%',
  ]);

function npy(descr, shape, data) {
  const header = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape}), }\n`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`, 'latin1'),
    Buffer.from(data),
  ]);
}

function safetensors(header, data) {
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, Buffer.from(data)]);
}

test('normal data: figures, sorting, a row opened, and its TOSA program', async ({ page }) => {
  const panel = await openCompare(page);
  await panel.getByRole('combobox', { name: 'Size' }).selectOption('1024×1024');
  await expect(panel.getByText('of 32,768')).toBeVisible();
  await expect(panel.getByText('73 formats and rules')).toBeVisible();
  await expect(rowOf(panel, 'NVFP4 (two levels)')).toContainText('20.4');
  await panel.getByRole('radio', { name: '4', exact: true }).click();
  await panel.getByRole('button', { name: 'QSNR, dB' }).click();
  await expect(panel.getByRole('row').nth(1)).toContainText('Q4_1');

  await panel.getByRole('button', { name: 'MXFP4 (TOSA)' }).click();
  await expect(panel.getByRole('heading', { name: 'MXFP4, TOSA' })).toBeVisible();
  await expect(panel.getByRole('heading', { name: /Block .*, the worst/ })).toBeVisible();
  await panel.getByRole('button', { name: 'Later blocks' }).click();
  await expect(panel.getByRole('heading', { name: /^Block [\d,]+$/ })).toBeVisible();
  await expectAccessible(page, { within: ['[role=tabpanel][id$=compare]'] });
  await panel.getByRole('button', { name: 'Open as a TOSA program' }).click();
  await expect(editorText(page)).toContainText('MXFP4');
  await expect(statusLine(page)).toContainText('Verified');
});

test('a value of the program, and a custom format', async ({ page }) => {
  const panel = await openCompare(page, 'Program value');
  await expectWorkedFigures(panel);
  await expect(panel.getByText(/padded with zeros/)).toBeVisible();
  await panel.getByRole('button', { name: 'Custom block format' }).click();
  await panel.getByRole('textbox', { name: 'Block size' }).fill('1');
  await expect(rowOf(panel, 'Custom (1 × f4E2M1FN, even)')).toContainText(/12\.00.*exact/);
});

test('a pasted print-out is compared, and travels in the link', async ({ page, browser }) => {
  const panel = await openCompare(page, 'Paste or file');
  await panel
    .getByRole('textbox', { name: 'Your tensor' })
    .fill("tensor([8.0000, 0.2500, 1.0000, 0.0000], device='cuda:0')");
  await expectWorkedFigures(panel);
  await expect(panel.getByText(/too small to rank/)).toBeVisible();

  const visitor = await browser.newPage();
  await visitor.goto(await shareLink(page));
  await expectWorkedFigures(visitor.getByRole('tabpanel', { name: 'Compare' }));
  await visitor.close();
});

test('a dropped checkpoint offers its tensors', async ({ page }) => {
  const panel = await openCompare(page);
  const header = {
    bias: { dtype: 'F32', shape: [1], data_offsets: [0, 4] },
    weight: { dtype: 'BF16', shape: [2, 2], data_offsets: [4, 12] },
  };
  await drop(
    panel.getByText('Element bits'),
    'model.safetensors',
    safetensors(header, [0, 0, 0, 0, 0, 0x41, 0x80, 0x3e, 0x80, 0x3f, 0, 0]),
  );
  await panel.getByRole('button', { name: /weight.*2×2 bf16/ }).click();
  await expectWorkedFigures(panel);
  await showPanel(page, 'Formats');
  await showPanel(page, 'Compare');
  await expect(panel.getByRole('button', { name: /bias.*1 f32/ })).toBeVisible();
});

test('untyped bytes ask for their format, and bad data is refused without loss', async ({ page }) => {
  const panel = await openCompare(page, 'Paste or file');
  const box = panel.getByRole('textbox', { name: 'Your tensor' });
  await drop(box, 'codes.npy', npy('<V1', '4,', [0x50, 0x28, 0x38, 0]));
  await panel.getByRole('combobox', { name: 'Read as' }).selectOption('f8E4M3FN');
  await expectWorkedFigures(panel);

  await drop(box, 'cut.npy', npy('<f4', '4,', [0, 0]));
  await expect(panel.getByRole('alert')).toContainText('cut.npy was not read: the file is truncated');
  await drop(box, 'objects.npy', npy('|O', '1,', [0x80, 4]));
  await expect(panel.getByRole('alert')).toContainText('pickled');
  await box.fill('array([1., 2., ..., 9.])');
  await expect(panel.getByRole('alert')).toContainText('elided');
  await expect(panel.getByRole('note', { name: 'Stale results' })).toContainText('codes.npy');
  await expectWorkedFigures(panel);
});

test("a kernel's bytes are diagnosed", async ({ page }) => {
  const panel = await openCompare(page, 'Paste or file');
  await panel.getByRole('radio', { name: 'Diagnose a kernel' }).click();
  await panel.getByRole('textbox', { name: 'Your tensor' }).fill('1.0625 -1.0625 1.01 1000');
  const output = panel.getByRole('textbox', { name: 'Kernel output' });
  await output.fill('0x39 0xB9 0x38 0x7E');
  await expect(panel.getByText('Explained: ties away from zero. These inputs do not decide')).toBeVisible();
  await expect(panel.getByRole('row', { name: /^but ties to even 2 / })).toContainText(
    /\[0\].*0x38 = 1.*0x39 = 1\.125/,
  );
  await expect(panel.getByText(/tolerance rejects 1 element.*1000 gave 448/)).toBeVisible();
  await expectAccessible(page, { within: ['[role=tabpanel][id$=compare]'] });

  await output.fill('0x39 0xB9 0x11 0x7E');
  await expect(panel.getByText('No known convention fits.')).toBeVisible();
});

test('a diagnosis claims only what its boxes decide', async ({ page }) => {
  const panel = await openCompare(page, 'Paste or file');
  await panel.getByRole('radio', { name: 'Diagnose a kernel' }).click();
  const [inputs, output] = ['Your tensor', 'Kernel output'].map((name) => panel.getByRole('textbox', { name }));
  const verdict = panel.getByText(/It matches all/);
  await output.fill('39 59 41 49');
  await expect(panel.getByText('No diagnosis yet: give the inputs that the kernel saw.')).toBeVisible();
  await inputs.fill('1.1 17.9 2.3 4.4');
  await panel.getByRole('radio', { name: 'Hex' }).click();
  await expect(verdict).toContainText(/Nothing unusual so far, but these inputs do not decide rounding, overflow/);

  await showPanel(page, 'Formats');
  await showPanel(page, 'Compare');
  await expect(output).toHaveValue('39 59 41 49');
  await output.fill('39 59 ... 49');
  await expect(panel.getByText(/the box for the output has not been read/)).toBeVisible();
  await expect(verdict).toBeHidden();
  await output.fill('');
  await expect(panel.getByText(/A demonstration/)).toBeVisible();

  await drop(panel.getByText('Kernel output', { exact: true }), 'out.npy', npy('|u1', '4,', [0x39, 0x59, 0x41, 0x49]));
  await panel.getByRole('button', { name: 'The output' }).click();
  await expect(verdict).toBeVisible();
  await panel.getByRole('button', { name: 'Use them as the inputs' }).click();
  await expect(panel.getByText('Deciding inputs', { exact: true })).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(verdict).toContainText('4 elements');
});

test('a link that lacks its inputs gets no verdict', async ({ page, browser }) => {
  const panel = await openCompare(page, 'Paste or file');
  await panel.getByRole('radio', { name: 'Diagnose a kernel' }).click();
  const values = Float32Array.from({ length: 2 ** 19 }, (_, i) => Math.sin(i));
  await drop(panel.getByRole('textbox', { name: 'Your tensor' }), 'x.npy', npy('<f4', `${2 ** 19},`, values.buffer));
  // The output has as many values as the stand-in for the inputs has.
  const ones = new Uint8Array(256 * 256).fill(0x38);
  await drop(panel.getByRole('textbox', { name: 'Kernel output' }), 'y.npy', npy('|u1', '256, 256', ones));
  await expect(panel.getByText(/but these inputs need 524288/)).toBeVisible();

  const visitor = await browser.newPage();
  await visitor.goto(await shareLink(page));
  await expect(visitor.getByText('No diagnosis yet: the link lacks x.npy')).toBeVisible();
  await expect(visitor.getByRole('table', { name: 'Conventions ranked by matches' })).toBeHidden();
  await visitor.close();
});

test('Compare follows an own format that is renamed, removed and brought back', async ({ page }) => {
  await openSource(page, PROGRAM);
  const formats = await showPanel(page, 'Formats');
  await formats.getByRole('radio', { name: 'Own formats' }).click();
  await formats.getByRole('button', { name: 'Add format' }).click();
  const panel = await showPanel(page, 'Compare');
  await panel.getByRole('button', { name: 'Custom block format' }).click();
  await panel.getByRole('combobox', { name: 'Element' }).selectOption('e3m1');

  await showPanel(page, 'Formats');
  await formats.getByRole('button', { name: 'Edit e3m1' }).click();
  await formats.getByRole('textbox', { name: 'Name' }).fill('five');
  await showPanel(page, 'Values');
  await showPanel(page, 'Formats');
  await formats.getByRole('button', { name: 'Save changes' }).click();
  await formats.getByRole('button', { name: 'Remove five' }).click();
  await showPanel(page, 'Compare');
  await expect(panel.getByText('73 formats and rules')).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(rowOf(panel, 'Custom (16 × five, even)')).toBeVisible();
});

test('the command line gives the same figures, and names what it refuses', () => {
  const compare = (input, reference = '-') =>
    spawnSync(process.execPath, ['dist/cli/narrowcast.js', 'compare', '--json', '--', reference], {
      input,
      encoding: 'utf8',
    });
  const codes = npy('<V1', '4,', [0x50, 0x28, 0x38, 0]);
  const rows = compare(codes, '-:f8E4M3FN')
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows).toContainEqual({
    format: 'f4E2M1FN',
    rule: null,
    bitsPerValue: 4,
    mse: 4.0625 / 4,
    qsnr: expect.closeTo(12.05, 1),
  });
  expect(rows).toContainEqual(expect.objectContaining({ format: 'mxfp4', rule: 'tosa', bitsPerValue: 4.25 }));
  expect(compare(codes)).toMatchObject({ status: 1, stderr: expect.stringContaining('type must be named') });
});
