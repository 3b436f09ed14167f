import type { Page } from 'playwright-core';
import { watchActivity, whenSettled } from '../activity';
import { milliseconds } from '../figures';
import type { Figure } from '../figures';
import { resnet18 } from '../models/architectures';
import { open } from '../playground';
import type { Playground } from '../playground';
import { opChain } from '../programs';

const LARGE = '2048x2048';
const LARGE_RUN = `func.func @main(%x: tensor<${LARGE}xf32>) -> tensor<${LARGE}xf32> {
%packed = tosa.cast %x : (tensor<${LARGE}xf32>) -> tensor<${LARGE}x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>
%back = tosa.cast %packed : (tensor<${LARGE}x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>) -> tensor<${LARGE}xf32>
return %back : tensor<${LARGE}xf32>
}`;

async function longestTask(page: Page, work: string): Promise<Figure> {
  const { longestTask: time } = await whenSettled(page);
  const ours = time === 0 ? 'none over 50 ms' : milliseconds(time);
  return { work: `Longest UI task, ${work}`, ours, target: '50 ms', met: time === 0 };
}

/** Loading a panel's script, and Monaco's reading of a whole text, come before. */
async function rerun(page: Page, work: string): Promise<Figure> {
  await whenSettled(page);
  await page.getByRole('textbox', { name: 'MLIR program' }).press('Space');
  return longestTask(page, work);
}

const openSource = async (page: Page, source: string): Promise<void> => {
  await watchActivity(page);
  await open(page, `#src=${encodeURIComponent(source)}`);
};

async function largeTensors(page: Page): Promise<Figure[]> {
  await openSource(page, LARGE_RUN);
  const run = await rerun(page, 'run of 4M elements');
  await page.getByRole('radio', { name: 'Precision' }).click();
  await page.getByText('loses most').waitFor();
  const precision = await rerun(page, 'the same under Precision');

  await page.getByRole('tab', { name: 'Compare' }).click();
  const size = page.getByRole('tabpanel', { name: 'Compare' }).getByLabel('Size', { exact: true });
  await size.waitFor();
  await whenSettled(page);
  await size.selectOption({ index: (await size.locator('option').count()) - 1 });
  return [run, precision, await longestTask(page, 'comparison of 4M elements')];
}

export async function* responsiveness(playground: Playground): AsyncGenerator<Figure> {
  yield* await playground.withPage(largeTensors);
  yield playground.withPage(async (page) => {
    await openSource(page, resnet18('f32').text('resources'));
    await page.getByRole('tab', { name: 'Model' }).click();
    await page.getByRole('table', { name: 'Layers' }).waitFor();
    await whenSettled(page);
    await page.getByRole('radio', { name: 'Sweep' }).click();
    await page.getByText(/over 2 of the/).waitFor({ timeout: 120_000 });
    await page.getByRole('button', { name: 'Stop' }).click();
    return longestTask(page, 'sweep of ResNet-18');
  });
  yield playground.withPage(async (page) => {
    await openSource(page, opChain(10_000));
    return rerun(page, 'run of 10,000 ops');
  });
}
