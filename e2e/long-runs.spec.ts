import { button, expect, openSource, replaceText, statusLine, test } from './playground';

const TYPE = 'tensor<500x500xf32>';
const chain = (length) => `func.func @chain(%v0: ${TYPE}) -> ${TYPE} {
${Array.from({ length }, (_, i) => `%v${i + 1} = tosa.sin %v${i} : (${TYPE}) -> ${TYPE}`).join('\n')}
return %v${length} : ${TYPE}
}`;

test('a long run shows its progress, stops without losing its worker, and stays stopped on reload', async ({
  page,
}) => {
  await openSource(page, chain(1));
  const [worker] = (await Promise.all(page.workers().map(async (each) => [each, await each.evaluate('name')]))).find(
    ([, name]) => name === 'run',
  );
  await page.goto(`#src=${encodeURIComponent(chain(3000))}`);
  const footer = page.getByRole('contentinfo');
  await expect(footer).toContainText(/\d+%, about \d+ (s|min) left/, { timeout: 30_000 });
  await button(page, 'Stop').click();
  await expect(statusLine(page)).toContainText('You stopped the run');
  await expect(footer.getByRole('progressbar')).toBeHidden();
  expect(await worker.evaluate('name')).toBe('run');

  await page.reload();
  await expect(statusLine(page)).toContainText('Verified. You stopped the run');
  await button(page, 'Run again').click();
  await expect(footer.getByRole('progressbar')).toBeVisible();
  await replaceText(page, chain(2));
  await expect(statusLine(page)).toContainText('Ran @chain');
});
