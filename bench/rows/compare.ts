import { watchActivity, whenSettled } from '../activity';
import { milliseconds } from '../figures';
import type { Figure } from '../figures';
import { open } from '../playground';
import type { Playground } from '../playground';

const MOST_FIRST_MS = 500;
const MOST_ALL_MS = 3000;

const timeFigure = (work: string, time: number, most: number): Figure => ({
  work: `Compare a million values, ${work}`,
  ours: milliseconds(time),
  target: `${most} ms`,
  met: time <= most,
});

export function compareTable(playground: Playground): Promise<Figure[]> {
  return playground.withPage(async (page) => {
    await watchActivity(page);
    await open(page, '');
    await page.getByRole('tab', { name: 'Compare' }).click();
    await page.getByText('formats and rules').waitFor();
    await whenSettled(page);
    await page.getByLabel('Size', { exact: true }).selectOption('1024×1024');
    const start = await page.evaluate(() => activity.lastInput);
    const timeUntil = async (isShown: () => unknown): Promise<number> => {
      await page.waitForFunction(isShown);
      return (await page.evaluate(() => performance.now())) - start;
    };
    const first = await timeUntil(() => document.querySelector('progress')?.value);
    const all = await timeUntil(() => !document.querySelector('progress'));
    return [timeFigure('first rows', first, MOST_FIRST_MS), timeFigure('all rows', all, MOST_ALL_MS)];
  });
}
