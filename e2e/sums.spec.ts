import { writeFileSync } from 'node:fs';
import { button, expect, expectAccessible, narrowcast, openExample, shareLink, showPanel, test } from './playground';

test("a chip's additions are drawn, and another model travels in the link", async ({ page }) => {
  await openExample(page, 'long-fp8-sum');
  const why = page.getByRole('region', { name: 'Selected element' });
  await expect(why.getByRole('img', { name: '33 addends, bit under bit' })).toBeVisible();
  await button(page, 'Previous addition').click();
  await expect(button(page, 'The worst')).toBeVisible();
  await expect(page.getByLabel('Error against the length of the sum')).toBeVisible();
  await expectAccessible(page, { except: ['.monaco-editor'] });

  await page.getByRole('table', { name: 'One sum under each model' }).getByRole('button', { name: 'a100' }).click();
  await expect(page.getByRole('note', { name: 'Stand-in data' })).toContainText('has no instruction');
  await button(page, 'Sums: a100').click();
  await page.getByLabel('Sum model').selectOption('custom');
  await page.getByLabel('Products in a group').fill('4');
  await page.keyboard.press('Escape');
  await page.goto(await shareLink(page));
  await page.reload();
  await expect(why.getByRole('img', { name: '5 addends, bit under bit' })).toBeVisible();
});

test('a GEMM and a cast are diagnosed, in the page and on the command line', async ({ page }, testInfo) => {
  // With 13 bits after the point of 256, the small products fall off.
  const data = { A: `[[16${', 0.125'.repeat(31)}]]`, B: `[[16${', 0.125'.repeat(31)}]]`, 'GEMM output': '[[256.0]]' };
  await openExample(page, 'resize');
  const panel = await showPanel(page, 'Compare');
  await panel.getByRole('radio', { name: 'Diagnose a GEMM' }).click();
  await expect(panel).toContainText('Explained: h100,promote=128');
  await panel.getByLabel('A and B are').selectOption('f8E4M3FN');
  await panel.getByLabel('The output is').selectOption('f32');
  for (const [label, text] of Object.entries(data))
    await panel.getByRole('textbox', { name: label, exact: true }).fill(text);
  await expect(panel).not.toContainText('A demonstration');
  await expect(panel.getByRole('row', { name: /^h100 / }).first()).toContainText('none');
  await expect(button(page, 'Copy a deciding A')).toBeVisible();
  await expectAccessible(page, { except: ['.monaco-editor'] });

  const files = Object.values(data).map(
    (text, i) => (writeFileSync(testInfo.outputPath(`${i}.txt`), text), testInfo.outputPath(`${i}.txt`)),
  );
  const found = narrowcast(['diagnose', 'gemm', ...files, '--element', 'f8E4M3FN', '--result', 'f32', '--json']);
  expect(JSON.parse(found.stdout).candidates.find(({ sums }) => sums.includes('index-order')).matches).toBe(0);
  expect(narrowcast(['diagnose', 'cast', files[0], '-'], `0x58${' 0x20'.repeat(31)}`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('all 32 elements'),
  });
  expect(narrowcast(['diagnose', 'gemm']).status).toBe(2);
});
