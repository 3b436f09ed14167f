import { expect, expectAccessible, openExample, openSource, test } from './playground';

const elementPane = (page) => page.getByRole('region', { name: 'Selected element' });

test('an element is traced back to the argument, and the way back is kept', async ({ page }) => {
  await openExample(page, 'mxfp4-round-trip');
  const pane = elementPane(page);
  await expect(pane.getByRole('heading', { name: '%packed[0, 0] = 0.09375' })).toBeVisible();
  await expect(pane).toContainText('1.5 × 2^−4 = 0.09375');
  await expect(pane).toContainText('f4E2M1FN: nearest');

  await pane.getByRole('button', { name: '%weights[0, 0]' }).click();
  await expect(pane).toContainText('tosa.mul');
  await expect(pane.getByRole('list', { name: 'Operands' })).toContainText('%gain[0, 0] ≈ 0.100000001');
  await pane.getByRole('button', { name: '%x[0, 0]' }).press('Enter');
  await expect(pane).toContainText('It is an argument of the function');

  await pane.getByRole('button', { name: 'Back to %weights[0, 0]' }).click();
  await pane.getByRole('button', { name: 'Back to %packed[0, 0]' }).click();
  await expect(pane.getByRole('heading', { name: '%packed[0, 0]' })).toBeVisible();
  await expect(pane.getByRole('button', { name: 'Back to' })).toBeHidden();
});

test('the f16 accumulator is seen to stick at 2048', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await openExample(page, 'half-precision-pooling');
  const pane = elementPane(page);
  await expect(pane).toContainText('The sum sticks at 2048 after 2,048 terms: 2048 + 1 = 2049 is a tie');
  await expect(pane).toContainText('The exact sum is 4096.');
  await expect(pane.getByText('sticks at 2048', { exact: true })).toBeInViewport();
  const [sum, exact] = await pane
    .getByRole('application', { name: /term by term/ })
    .locator('path[stroke-width]')
    .evaluateAll((lines) => lines.map((line) => line.getBBox().height));
  expect(sum / exact).toBeCloseTo(0.5, 1);

  await expectAccessible(page, { within: ['[aria-label="Selected element"]'] });

  await pane.getByRole('button', { name: '4,096 of %ones' }).click();
  await page.getByRole('button', { name: '%ones[0, 0, 2, 0]' }).click();
  await expect(pane).toContainText('Written in the program, once for all elements.');
});

test('an undefined element says why, and a quantized one gives its real value', async ({ page }) => {
  const pane = elementPane(page);
  await openSource(
    page,
    'func.func @f() -> i8 {\n%c = arith.constant 500.0 : f32\n%i = arith.fptosi %c : f32 to i8\nreturn %i : i8\n}',
  );
  await expect(pane).toContainText('Undefined: the value is outside -128 to 127');

  const type = 'tensor<1x!quant.uniform<i8:f32, 0.25:3>>';
  await openSource(
    page,
    `func.func @f() -> ${type} {\n%q = "tosa.const"() <{values = dense<9> : tensor<1xi8>}> : () -> ${type}\nreturn %q : ${type}\n}`,
  );
  await expect(pane).toContainText(/\(9 − 3\) × 0\.25 . 1\.5/);
});

test('a long sum shows its outlier as a pair, and a click on the plot selects a term', async ({ page }) => {
  const list = (outlier) => Array.from({ length: 512 }, (_, k) => (k === 300 ? outlier : '0.5'));
  const [A, B, Z, Y] = ['1x1x512', '1x512x1', '1', '1x1x1'].map((shape) => `tensor<${shape}xf16>`);
  await openSource(
    page,
    `func.func @f() -> ${Y} {
      %a = arith.constant dense<[[[${list('40.1').join()}]]]> : ${A}
      %b = arith.constant dense<[[[${list('3.0').join('],[')}]]]> : ${B}
      %z = arith.constant dense<0.0> : ${Z}
      %y = tosa.matmul %a, %b, %z, %z : (${A}, ${B}, ${Z}, ${Z}) -> ${Y}
      return %y : ${Y}
    }`,
  );
  const pane = elementPane(page);
  const term = pane.getByRole('region', { name: 'Term of the sum' });
  await expect(term).toContainText(/The largest, term 301, adds\s*120.*%a\[0, 0, 300\].*× %b\[0, 300, 0\] = 3/);

  await pane.getByRole('application', { name: /term by term/ }).click({ position: { x: 90, y: 30 } });
  await expect(term).toContainText(/Term \d+, adds\s*0.25/);
  await expectAccessible(page, { within: ['[aria-label="Selected element"]'] });

  await term.getByRole('button', { name: 'top 8' }).click();
  await page.getByRole('list', { name: 'The largest products' }).getByRole('button', { name: '%a[0, 0, 300]' }).click();
  await expect(pane.getByRole('list', { name: 'Steps' })).toContainText('40.1 → 40.09375');
});
