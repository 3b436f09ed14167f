import { watchActivity, whenSettled } from '../activity';
import { milliseconds } from '../figures';
import type { Figure } from '../figures';
import { open } from '../playground';
import type { Playground } from '../playground';

const LARGE = '2048x2048';
const LARGE_RUN = `func.func @main(%x: tensor<${LARGE}xf32>) -> tensor<${LARGE}xf32> {
%packed = tosa.cast %x : (tensor<${LARGE}xf32>) -> tensor<${LARGE}x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>
%back = tosa.cast %packed : (tensor<${LARGE}x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>) -> tensor<${LARGE}xf32>
return %back : tensor<${LARGE}xf32>
}`;

export function responsiveness(playground: Playground): Promise<Figure[]> {
  return playground.withPage(async (page) => {
    const figureOf = async (work: string): Promise<Figure> => {
      const { longestTask } = await whenSettled(page);
      const ours = longestTask === 0 ? 'none over 50 ms' : milliseconds(longestTask);
      return { work: `Longest UI task, ${work}`, ours, target: '50 ms', met: longestTask === 0 };
    };
    await watchActivity(page);
    await open(page, `#src=${encodeURIComponent(LARGE_RUN.replaceAll(LARGE, '64x64'))}`);
    await page.locator('.monaco-editor .view-line').first().click();
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.insertText(LARGE_RUN);
    await page.keyboard.press('ControlOrMeta+Home');
    await whenSettled(page);
    await page.keyboard.press('Space');
    const run = await figureOf('run of 4M elements');

    await page.getByRole('tab', { name: 'Compare' }).click();
    const size = page.getByRole('tabpanel', { name: 'Compare' }).getByLabel('Size', { exact: true });
    await size.waitFor();
    await whenSettled(page);
    await size.selectOption({ index: (await size.locator('option').count()) - 1 });
    return [run, await figureOf('comparison of 4M elements')];
  });
}
