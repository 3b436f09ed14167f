import { readFileSync } from 'node:fs';
import {
  button,
  expect,
  expectAccessible,
  narrowcast,
  openExample,
  openSource,
  replaceText,
  shareLink,
  showPanel,
  test,
} from './playground';

const verdict = (page) => page.getByRole('region', { name: 'Verdict' });
const func = (name, type, op) =>
  `func.func @${name}(%x: ${type}) -> ${type} {\n  %y = ${op} %x, %x : ${type}\n  return %y : ${type}\n}\n`;

test('a counterexample is explained, saved as a test, shared, and loaded into Values', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openExample(page, 'fp4-by-hand');
  await expect(verdict(page)).toContainText('Differs for 18 of the 65,536 inputs');
  await button(page, 'Why these numbers?').click();
  await expect(page.getByRole('region', { name: 'Why, in @cast' })).toContainText('underflow');
  await expect(page.getByRole('region', { name: 'Why, in @by_hand' })).toContainText('arith.truncf');
  await expectAccessible(page, { except: ['.monaco-editor'] });

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as a test').click()]);
  const saved = readFileSync(await download.path(), 'utf8');
  expect(saved).toContain('// @by_hand gives 0.5 (0x1)');
  expect(narrowcast(['run', '-', '--function', 'test', '--json'], saved).stdout).toContain('"values":["0"]');

  await button(page, 'Bounds and tolerance').click();
  await page.getByLabel('%x from').fill('2');
  await page.getByLabel('%x to').fill('3');
  await page.keyboard.press('Escape');
  await page.goto(await shareLink(page));
  await page.reload();
  await expect(verdict(page)).toContainText('Differs for 1 of the 513 inputs, where %x is from 2 to 3');
  await button(page, 'Share').click();
  await button(page, 'Copy as Markdown').click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('%x = 2.5 (0x4100)');
  await page.keyboard.press('Escape');

  await button(page, 'Open @by_hand in Values').click();
  await expect(page.getByRole('region', { name: 'Selected element' })).toContainText('%y = 3');
});

test('a search is no proof, and trying every f32 outlasts a tab switch and stops', async ({ page }) => {
  await openSource(page, func('f', 'f32', 'arith.maximumf') + func('g', 'f32', 'arith.minimumf'));
  await showPanel(page, 'Diff');
  await expect(verdict(page)).toContainText('This is no proof');
  await button(page, 'Try every input').click();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await showPanel(page, 'Formats');
  await showPanel(page, 'Diff');
  // The search comes first again, and Stop keeps its verdict only once it has one.
  await expect(verdict(page)).toContainText('This is no proof');
  await button(page, 'Stop').click();
  await expect(page.getByText('Stopped. Only what was finished')).toBeVisible();
  await expect(verdict(page)).toContainText('This is no proof');
  await replaceText(page, func('f', 'f16', 'arith.maximumf') + func('g', 'f16', 'arith.minimumf'));
  await expect(verdict(page)).toContainText('Same for all 65,536 inputs');
});

test('a pass dump names its pieces and the pass at fault, in the page and on the command line', async ({ page }) => {
  const piece = (pass, op) => `// -----// IR Dump Before P (${pass}) //----- //\n${func('f', 'i8', op)}\n`;
  const dump = piece('cse', 'arith.ori') + piece('fold', 'arith.andi') + piece('inline', 'arith.xori');
  await openSource(page, dump);
  await expect(page.getByLabel('Function').first()).toContainText('@f before fold');
  await expect(await showPanel(page, 'Diff')).toContainText('The first pass that changed a result is fold.');
  const { stdout, status } = narrowcast(['diff', '-', '--json'], dump);
  expect([
    status,
    ...stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).verdict),
  ]).toEqual([1, 'same', 'differs']);
});

test('the panel follows scaling ops, two settings and a pinned run, and otherwise demonstrates', async ({ page }) => {
  await openExample(page, 'scale-readings');
  const panel = await showPanel(page, 'Diff');
  await expect(verdict(page)).toContainText('expanded as value');
  await panel.getByLabel('Compare').selectOption('settings');
  await expect(verdict(page)).toContainText(/Differs.*under exponent/);

  await openSource(page, func('f', 'i8', 'arith.ori'));
  await expect(await showPanel(page, 'Diff')).toContainText('This is the example');
  await panel.getByLabel('Compare').selectOption('texts');
  await button(page, 'Pin this run').click();
  await replaceText(page, func('f', 'i8', 'arith.addi'));
  await expect(verdict(page)).toContainText(/Differs for 255.*@f as pinned against @f now/);
});
