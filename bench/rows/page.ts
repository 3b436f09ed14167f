// The whole page, as a visitor meets it.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { runnerImport } from 'vite';
import type { Example } from '../../src/examples';
import { watchActivity, whenSettled } from '../activity';
import { milliseconds } from '../figures';
import type { Figure } from '../figures';
import type { Playground } from '../playground';
import { projectPath } from '../processes';

async function open(page: Page, fragment: string): Promise<void> {
  await page.goto(fragment);
  await page.locator('.monaco-editor .view-line').first().waitFor();
  await page.getByRole('contentinfo').getByText('Ran @').waitFor();
}

const KEYSTROKES = 120;
const MOST_DELAY_MS = 100;

async function timeKeystrokes(page: Page, count: number): Promise<number[]> {
  await page.locator('.monaco-editor .view-line').first().click();
  await page.keyboard.press('End');
  await whenSettled(page);
  const times: number[] = [];
  for (let stroke = 0; stroke < count; stroke++) {
    await page.keyboard.press(stroke % 2 === 0 ? 'Space' : 'Backspace');
    times.push((await whenSettled(page)).sinceKey);
  }
  return times;
}

/** The list imports its texts in a way that only Vite reads. */
async function exampleIds(): Promise<string[]> {
  const { module } = await runnerImport<{ EXAMPLES: readonly Example[] }>(projectPath('src/examples/index.ts'));
  return module.EXAMPLES.map(({ id }) => id);
}

export async function typing(playground: Playground): Promise<Figure[]> {
  const ids = await exampleIds();
  const delays = new Map<string, number[]>();
  await playground.withPage(async (page) => {
    await watchActivity(page);
    await open(page, '');
    for (const id of ids) {
      await page.goto(`#example=${id}`);
      await whenSettled(page);
      delays.set(id, await timeKeystrokes(page, Math.ceil(KEYSTROKES / ids.length)));
    }
  });
  const percentile = (times: number[], share: number): number =>
    times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]!;
  const overall = percentile([...delays.values()].flat(), 0.95);
  const [slowest, median] = [...delays]
    .map(([id, times]) => [id, percentile(times, 0.5)] as const)
    .reduce((worst, next) => (next[1] > worst[1] ? next : worst));
  const target = `${MOST_DELAY_MS} ms`;
  return [
    {
      work: 'Keystroke to panels, 95th percentile',
      ours: milliseconds(overall),
      target,
      met: overall <= MOST_DELAY_MS,
    },
    {
      work: `The same, median of the slowest example (${slowest})`,
      ours: milliseconds(median),
      target,
      met: median <= MOST_DELAY_MS,
    },
  ];
}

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

function sizeFigure(work: string, urls: Iterable<string>, mostKilobytes: number): Figure {
  const sizes = [...urls].map((url) => gzipSync(readFileSync(projectPath(`dist/app/assets/${basename(url)}`))).length);
  const kilobytes = sizes.reduce((sum, size) => sum + size, 0) / 1000;
  return { work, ours: `${kilobytes.toFixed(0)} kB`, target: `${mostKilobytes} kB`, met: kilobytes <= mostKilobytes };
}

export function scriptSizes(playground: Playground): Promise<Figure[]> {
  return playground.withPage(async (page) => {
    const fetched = new Set<string>();
    page.context().on('request', (request) => {
      if (/assets\/.*\.js$/.test(request.url())) fetched.add(request.url());
    });
    await open(page, '');
    const named = readFileSync(projectPath('dist/app/index.html'), 'utf8').match(/assets\/[^"]*\.js/g) ?? [];
    return [
      sizeFigure('Script before first paint, gzipped', named, 150),
      sizeFigure('Script before the editor works, gzipped', fetched, 1300),
    ];
  });
}
