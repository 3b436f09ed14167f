import {
  editorText,
  expect,
  expectAccessible,
  openExample,
  openSource,
  replaceText,
  showPanel,
  statusLine,
  savedText,
  test,
} from './playground';

const problems = (page) => page.getByRole('tabpanel', { name: /Problems/ });
const word = (page, text) => editorText(page).getByText(text, { exact: true }).first();
const hoverCard = (page) => page.locator('.monaco-hover:visible');

/** The text as it is saved, since the screen wraps lines and adds hints. */
const expectText = (page, text) => expect.poll(() => savedText(page)).toContain(text);

const NARROWING = `func.func @narrow() -> f8E4M3FN {
  %wide = arith.constant 0.3 : f32
  %small = arith.truncf %wide : f32 to f8E4M3FN
  return %small : f8E4M3FN
}
`;

const transposing = (type) => `func.func @turn(%x: tensor<2x3xf32>) -> ${type} {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> ${type}
  return %0 : ${type}
}
`;

test('an error appears as it is typed, and goes when it is mended', async ({ page }) => {
  await openSource(page, '// empty');
  await replaceText(page, NARROWING.replace('0.3', '3'));
  await expectText(page, NARROWING.replace('0.3', '3'));
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await problems(page)
    .getByRole('button', { name: /Line 2.*unexpected decimal integer literal/ })
    .click();
  await page.keyboard.type('0.');
  await expect(problems(page)).toContainText('No problems');
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
  await expect(editorText(page)).toContainText('0.3125');
});

test("a lit test's expected error shows as met", async ({ page }) => {
  await openSource(
    page,
    `// RUN: mlir-opt %s -verify-diagnostics -canonicalize\r\nfunc.func @f(%a: f32) {\r\n  // expected-error@+1 {{cast incompatible}}\r\n  %0 = arith.extf %a : f32 to f16\r\n  return\r\n}\r\n`,
  );
  await expect(problems(page)).toContainText('The test passes: 1 expected error met');
  await expect(problems(page).getByRole('listitem')).toContainText(/Line 4.*Expected, and met/);
  await expect(problems(page)).toContainText('Not run from the RUN line: -canonicalize');
  await expect(page.locator('.squiggly-info')).toHaveCount(1);
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
});

test('the cursor selects a function and a value, and typing keeps them', async ({ page }) => {
  await openSource(page, transposing('tensor<3x2xf32>') + NARROWING);
  await word(page, '%wide').click();
  await expect(statusLine(page)).toContainText('Ran @narrow');
  const heading = (await showPanel(page, 'Values')).getByRole('heading', { name: '%wide', exact: true });
  await expect(heading).toBeVisible();
  await word(page, '%wide').click();
  await page.keyboard.press('End');
  await page.keyboard.type('\n// a remark');
  await expectText(page, '// a remark');
  await expect(heading).toBeVisible();
});

test('the results of a function stay, and hold still, while an edit breaks it', async ({ page }) => {
  await openSource(page, transposing('tensor<3x2xf32>') + NARROWING);
  const map = page.getByRole('application', { name: /^Heat map/ });
  await word(page, 'func.func').click();
  const before = await map.boundingBox();
  await page.keyboard.press('End');
  await page.keyboard.type('1');
  await expect(page.getByText('These are the last good results')).toBeVisible();
  await expect(statusLine(page)).toContainText('has an error, so it does not run');
  expect(await map.boundingBox()).toEqual(before);
});

test('hovers give values and facts, and keep markup as text', async ({ page }) => {
  await openSource(page, `#note = "![x](y) <b>z</b> \`\`\`"\n${NARROWING}`);
  await word(page, '%small').hover();
  await expect(hoverCard(page)).toContainText(/%small\s:\sf8E4M3FN.*Result of arith\.truncf.*0\.3125/s);
  await page.mouse.move(0, 0);
  await expect(hoverCard(page)).toHaveCount(0);
  await word(page, '%wide').hover();
  await expect(hoverCard(page)).toContainText(/≈0\.300000012(?!\d)/);
  await page.mouse.move(0, 0);
  await expect(hoverCard(page)).toHaveCount(0);
  await word(page, '#note').hover();
  await expect(hoverCard(page)).toContainText('"![x](y) <b>z</b> ```"');
  await expect(hoverCard(page).locator('img, b, a')).toHaveCount(0);
});

test('completion fills in an op with its constants, and F12 finds a definition', async ({ page }) => {
  await openSource(page, 'func.func @f(%x: tensor<4xf16>) {\n  return\n}');
  await word(page, 'func.func').click();
  await page.keyboard.press('End');
  await page.keyboard.type('\ntosa.mul');
  await expect(page.locator('.suggest-widget .focused')).toContainText('tosa.mul');
  await page.keyboard.press('Tab');
  await expectText(page, '() -> tensor<1xi8>\n  %mul = tosa.mul %x, %x, %shift : (tensor<4xf16>,');
  await expect(problems(page)).toContainText('No problems');
  await page.keyboard.press('Tab');
  await page.keyboard.press('F12');
  await expect(page.locator('.active-line-number')).toHaveText('1');
  await page.keyboard.type('/');
  await expectText(page, '@f(/%x');
});

test('a quick fix corrects a result type everywhere, and undo takes it back', async ({ page }) => {
  await openSource(page, transposing('tensor<2x3xf32>'));
  // The problems can show before the editor, whose history undo needs, has loaded.
  await expect(word(page, 'tosa.transpose')).toBeVisible();
  await problems(page).getByRole('button', { name: 'Make the result tensor<3x2xf32>' }).click();
  await expectText(page, transposing('tensor<3x2xf32>'));
  await expect(problems(page)).toContainText('No problems');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(statusLine(page)).toContainText('1 error');

  await word(page, 'tosa.transpose').click();
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.locator('.action-widget').first()).toContainText('Make the result');
  await page.keyboard.press('Enter');
  await expect(problems(page)).toContainText('No problems');
});

test('a double click applies one fix, a stopped run has one too, and a retyped name stands alone', async ({ page }) => {
  const T = 'tensor<2x3xf32>';
  await openSource(
    page,
    `func.func @f(%x: ${T}) {
  %0 = tosa.add %x, %x : (${T}, ${T}) -> tensor<3x2xf32>
  %1 = tosa.sub %x, %x : (${T}, ${T}) -> tensor<6xf32>
  %2 = tosa.identity %x : (${T}) -> tensor<5x5xf32>
  return
}`,
  );
  await expect(word(page, 'tosa.add')).toBeVisible();
  const fixes = problems(page).getByRole('button', { name: `Make the result ${T}` });
  await expect(fixes).toHaveCount(2);
  await fixes.first().hover();
  // As slowly as a hand, so that the next problem's fix has come under the pointer.
  await page.mouse.down();
  await page.mouse.up();
  await expect(fixes).toHaveCount(1);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(page.locator('.monaco-editor :focus')).toHaveCount(1);
  await expect(problems(page)).toContainText("'tosa.sub' op");
  await fixes.click();
  await expect(problems(page)).toContainText('The run stopped here');
  await fixes.click();
  await expect(problems(page)).toContainText('No problems');

  // The cursor is now before the name tosa.identity.
  for (let i = 0; i < 'tosa.identity'.length; i++) await page.keyboard.press('Delete');
  await page.keyboard.type('tosa.sigm');
  await expect(page.locator('.suggest-widget .focused')).toContainText('tosa.sigmoid');
  await page.keyboard.press('Tab');
  await expectText(page, `%2 = tosa.sigmoid %x : (${T}) -> ${T}\n  return`);
});

test('converting the spelling leads to the release that reads it', async ({ page }) => {
  await openSource(page, transposing('tensor<3x2xf32>'));
  await page.getByRole('button', { name: 'Spelling' }).click();
  await page.getByRole('menuitem', { name: /Convert to keywords/ }).click();
  await expectText(page, 'tosa.transpose %x perms([1, 0]) :');
  await problems(page).getByRole('button', { name: 'Switch to llvm-2026-11' }).click();
  await expect(problems(page)).toContainText('as mlir-opt of llvm-2026-11 would');
});

test('formatting keeps comments and names', async ({ page }) => {
  await openSource(page, 'func.func @f(%a:f32){\n// twice\n%twice=arith.addf %a,%a:f32\nreturn}');
  await page.getByRole('button', { name: 'Format', exact: true }).click();
  await expectText(page, 'func.func @f(%a: f32) {\n  // twice\n  %twice = arith.addf %a, %a : f32\n  return\n}');
});

test('a diff quoted in a mail is cleaned up with one click', async ({ page }) => {
  await openSource(page, NARROWING.replace(/^(?=.)/gm, '> +'));
  await expect(page.getByText('seems to come from a quoted message and a diff')).toBeVisible();
  await page.getByRole('button', { name: 'Clean up' }).click();
  await expectText(page, NARROWING);
  await expect(statusLine(page)).toContainText('Ran @narrow');
  await expect(page.getByRole('button', { name: 'Clean up' })).toBeHidden();
});

test('an unknown op is named, and its function runs without it', async ({ page }) => {
  await openSource(page, `func.func @g() {\n  %m = memref.alloc() : memref<4xf32>\n  return\n}\n${NARROWING}`);
  await expect(problems(page)).toContainText("does not know 'memref.alloc'");
  await expect(statusLine(page)).toContainText('Ran @g');
});

test('hundreds of problems come a page at a time', async ({ page }) => {
  const piece = 'func.func @f(%a: f32) {\n  %0 = arith.extf %a : f32 to f16\n  return\n}\n// -----\n';
  await openSource(page, piece.repeat(120));
  await expect(problems(page).getByRole('listitem')).toHaveCount(50);
  await problems(page).getByRole('button', { name: 'Next' }).click();
  await expect(problems(page).getByRole('listitem').first()).toContainText('Line 252');
});

test('Tab indents, Escape then Tab leaves, and axe finds nothing serious', async ({ page }) => {
  await openExample(page, 'resize');
  await editorText(page).click();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.press('Tab');
  await expectText(page, '  // RUN: mlir-opt');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(page.locator('.monaco-editor :focus')).toHaveCount(0);
  await expectAccessible(page, { within: ['.monaco-editor', '[aria-label=Problems]'] });
});
