import { readFile } from 'node:fs/promises';
import { zipSync } from 'fflate';
import { writeNpy } from '../src/engine/api';
import { parseNumbers } from '../src/engine/data';
import {
  drop,
  editorText,
  expect,
  expectAccessible,
  openSource,
  replaceText,
  savedIn,
  shareLink,
  showPanel,
  statusLine,
  test,
} from './playground';

const negation = (type) => `func.func @negate(%x: tensor<${type}>) -> tensor<${type}> {
  %y = arith.negf %x : tensor<${type}>
  return %y : tensor<${type}>
}`;

const ENDLESS = `func.func @spin(%n: tensor<256xf32>) -> tensor<256xf32> {
  %0 = tosa.while_loop (%a = %n) : (tensor<256xf32>) -> tensor<256xf32> {
    %go = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%a: tensor<256xf32>):
    %b = tosa.tanh %a : (tensor<256xf32>) -> tensor<256xf32>
    tosa.yield %b : tensor<256xf32>
  }
  return %0 : tensor<256xf32>
}`;

const argument = (page) => page.getByRole('group', { name: '%x', exact: true });
const preview = (page) => argument(page).getByRole('figure');

async function openInputs(page, source) {
  await openSource(page, source);
  await showPanel(page, 'Inputs');
}

async function openFile(page, name, buffer) {
  await page.getByRole('button', { name: 'My work' }).click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('menuitem', { name: 'Open file…' }).click();
  await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer });
}

test('an edited input survives a change of the text, and reopens from its link', async ({ page, browser }) => {
  await openInputs(page, negation('?x4xf16'));
  const x = argument(page);
  await x.getByLabel('Values of %x').selectOption('Ramp');
  await x.getByLabel('Spread').fill('3');
  await x.getByLabel('Shape').fill('3x5');
  await expect(x.getByRole('alert')).toContainText('[3, 5] does not fit tensor<?x4xf16>');
  await expect(statusLine(page)).toContainText('without 1 input setting');
  await x.getByLabel('Shape').fill('3x4');
  await x.getByRole('button', { name: 'Edit' }).click();
  for (const [place, value] of [
    ['2, 1', '100.1'],
    ['0 0', 'nan'],
  ]) {
    await x.getByLabel('Element', { exact: true }).fill(place);
    await x.getByLabel('New value').fill(value);
    await page.keyboard.press('Enter');
  }
  await expect(x).toContainText('[2, 1] = 100.1 (holds 100.125)');
  await expectAccessible(page, { within: ['fieldset[aria-label="%x"]'], anyImpact: true });
  await replaceText(page, negation('?x4xf8E4M3FN'));
  await expect(x).toContainText('(holds 104)');

  const context = await browser.newContext();
  const visitor = await context.newPage();
  await visitor.goto(await shareLink(page));
  await expect(preview(visitor)).toHaveText('-2.5 to 104, 1 not finite');
  await visitor.getByRole('button', { name: 'Undo the edit of [2, 1]' }).click();
  await expect(preview(visitor)).toHaveText('-2.5 to 3, 1 not finite');
  await context.close();
});

test('the edit form follows the selected element', async ({ page }) => {
  await openInputs(page, negation('4x4xi8').replace(/arith.negf %x/, 'arith.muli %x, %x'));
  await argument(page).getByRole('button', { name: 'tensor<4x4xi8>' }).click();
  await page.getByRole('tabpanel', { name: 'Values' }).getByRole('application').press('ArrowDown');
  await expect(argument(page).getByLabel('Element', { exact: true })).toHaveValue('1, 0');
  await argument(page).getByLabel('New value').fill('300');
  await page.keyboard.press('Enter');
  await expect(argument(page)).toContainText('[1, 0]: 300 is not a whole number from -128 to 127');
});

test('a dropped file fills an argument and is saved, or says why it does not fit', async ({ page }) => {
  await openInputs(page, negation('2x2xf32'));
  await drop(argument(page), 'short.csv', '1,2,3\r\n');
  await expect(argument(page)).toContainText('it takes 4 values, not 3');
  await drop(argument(page), 'x.npy', writeNpy(parseNumbers('[[-7, nan], [-0, 42]]').tensor));
  await expect(preview(page)).toHaveText('-7 to 42, 1 not finite');
  // Until the data is written, leaving asks first.
  await expect.poll(async () => JSON.stringify(await savedIn(page, 'documents'))).toContain('x.npy');
  await page.reload();
  await expect(preview(page)).toHaveText('-7 to 42, 1 not finite');
  await argument(page).getByRole('textbox', { name: 'Data for %x' }).fill('5 6 7 8');
  await expect(preview(page)).toHaveText('5 to 8');
});

test('pasted numbers outlive a tab change, Normal and Reset, and their other reading can be chosen', async ({
  page,
}) => {
  await openInputs(page, negation('2xf8E4M3FN'));
  const x = argument(page);
  const box = x.getByRole('textbox', { name: 'Data for %x' });
  const awayAndBack = async () => {
    await showPanel(page, 'Problems');
    await showPanel(page, 'Inputs');
  };
  await x.getByLabel('Values of %x').selectOption('Paste or file');
  await box.fill('0x38 0x40');
  await awayAndBack();
  await expect(box).toHaveValue('0x38 0x40');
  await expect(preview(page)).toHaveText('1 to 2');
  await x.getByRole('radio', { name: 'Values' }).click();
  await expect(preview(page)).toHaveText('56 to 64');
  for (const leave of [
    () => x.getByLabel('Values of %x').selectOption('Normal'),
    () => x.getByRole('button', { name: 'Reset %x' }).click(),
  ]) {
    await leave();
    await expect(preview(page)).not.toHaveText('56 to 64');
    await page.getByRole('button', { name: 'Undo', exact: true }).click();
    await expect(preview(page)).toHaveText('56 to 64');
  }

  await box.fill('');
  await box.fill('30 48');
  await x.getByRole('radio', { name: 'Hex' }).click();
  await expect(preview(page)).toHaveText('0.5 to 4');
  await box.fill('30 oops');
  await expect(x).toContainText('Still in use: Pasted text');

  const npy = (text) => writeNpy(parseNumbers(text).tensor);
  await drop(x, 'pair.npz', zipSync({ 'a.npy': npy('1 3'), 'b.npy': npy('5 7') }));
  await awayAndBack();
  await x.getByRole('button', { name: /^b 2/ }).click();
  await expect(preview(page)).toHaveText('5 to 7');
  await drop(x, 'two.bin', '80');
  await x.getByLabel('Read as').selectOption('f8E4M3FN');
  await expect(preview(page)).toHaveText('0.5 to 1');
  await drop(editorText(page), 'model.tflite', '\x1c\0\0\0TFL3');
  await expect(page.getByText('this is a TensorFlow Lite model')).toContainText('tosa-converter-for-tflite');
});

test('data too large for a link travels as a file, which opens beside other work', async ({ page, browser }) => {
  await openInputs(page, negation('?xf64'));
  await drop(argument(page), 'large.txt', Array.from({ length: 150_000 }, (_, i) => 9 * Math.sin(i)).join('\n'));
  await expect(preview(page)).toHaveText('-9 to 9');
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('dialog')).toContainText('too large for a link, whose limit is 1,000,000 characters');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download as a file' }).click();
  const file = await readFile(await (await download).path());

  const context = await browser.newContext();
  const visitor = await context.newPage();
  await visitor.goto(new URL('.', page.url()).href);
  await openFile(visitor, 'mine.mlir', Buffer.from('\ufefffunc.func @mine() {\r\n  return\r\n}'));
  await expect(statusLine(visitor)).toContainText('@mine');
  await expect(await showPanel(visitor, 'Inputs')).toContainText('@mine has no arguments');
  await openFile(visitor, 'cut.json', file.subarray(0, 999));
  await expect(visitor.getByText('cut.json could not be opened')).toBeVisible();
  await openFile(visitor, 'shared.json', file);
  await expect(argument(visitor)).toContainText('large.txt, read as f64 of shape 150000');
  await expect(preview(visitor)).toHaveText('-9 to 9');
  await visitor.goBack();
  await expect(editorText(visitor)).toContainText('@mine');
  await context.close();
});

test('an endless loop ends by Stop or by the next edit, while diagnostics follow typing', async ({ page }) => {
  await openInputs(page, negation('4xf32'));
  await replaceText(page, ENDLESS);
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(statusLine(page)).toContainText('You stopped the run');
  await replaceText(page, `${ENDLESS}\nfunc.func @broken() { return %nothing : f32 }`);
  await expect(statusLine(page)).toHaveText('1 error. Running');
  await replaceText(page, negation('8xf16'));
  await expect(statusLine(page)).toContainText('Verified. Ran @negate');
  await expect(argument(page)).toContainText('tensor<8xf16>');
});

test('left alone, an endless loop and an endless recursion end at their limits', async ({ page }) => {
  const idle = ENDLESS.replace(/%b = .*/, '').replace('yield %b', 'yield %a');
  await page.goto(`#src=${encodeURIComponent(idle)}`);
  await expect(statusLine(page)).toContainText('line 2: it did not end within the limit of 1000000', {
    timeout: 45_000,
  });
  await replaceText(page, 'func.func @again() { func.call @again() : () -> ()\nreturn }');
  await expect(statusLine(page)).toContainText('limit of 256, as in a recursion that never ends');
});
