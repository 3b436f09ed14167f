import type { Page } from 'playwright-core';
import { runnerImport } from 'vite';
import type { Example } from '../../src/examples';
import { watchActivity, whenSettled } from '../activity';
import { milliseconds } from '../figures';
import type { Figure } from '../figures';
import { moveCursor, open } from '../playground';
import type { Playground } from '../playground';
import { projectPath } from '../processes';

interface Edit {
  /** The key is typed after the first match, and deleted again. */
  readonly after: RegExp;
  readonly key: string;
}

/** A digit before a constant's or an attribute's first number changes the results; a stray letter breaks the text. */
const EDITS: readonly Edit[] = [
  { after: /^(?!\s*\/\/).*?[<[{ ](?=\d+(\.\d+)?[\]>, ])/m, key: '1' },
  { after: /^\s*return/m, key: 'z' },
];
const KEYSTROKES_AN_EDIT = 20;
const MOST_DELAY_MS = 100;

async function timeEdit(page: Page, { document: { source, selection } }: Example, edit: Edit): Promise<number[]> {
  const editor = page.getByRole('textbox', { name: 'MLIR program' });
  const { index, 0: matched } = edit.after.exec(source)!;
  await editor.focus();
  await moveCursor(page, source.slice(0, index + matched.length));
  await whenSettled(page);
  // The cursor has selected a value of its own, but the example's has more to draw.
  const listed = page.getByRole('listbox').getByText(selection?.valueId ?? '%', { exact: true });
  if (await listed.count()) await listed.click();
  await editor.focus();
  await whenSettled(page);
  const times: number[] = [];
  for (let stroke = 0; stroke < KEYSTROKES_AN_EDIT; stroke++) {
    await page.keyboard.press(stroke % 2 === 0 ? edit.key : 'Backspace');
    times.push((await whenSettled(page)).sinceInput);
  }
  return times;
}

async function measure(page: Page, example: Example, work: string): Promise<Figure> {
  const times: number[] = [];
  for (const edit of EDITS) times.push(...(await timeEdit(page, example, edit)));
  const percentile = (share: number): number => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]!;
  return {
    work: `Keystroke to panels, ${work}`,
    ours: `${milliseconds(percentile(0.95))} (median ${milliseconds(percentile(0.5))})`,
    target: `${MOST_DELAY_MS} ms at the 95th percentile`,
    met: percentile(0.95) <= MOST_DELAY_MS,
  };
}

export async function* typing(playground: Playground): AsyncGenerator<Figure> {
  // The list imports its texts in a way that only Vite reads.
  const { module } = await runnerImport<{ EXAMPLES: readonly Example[] }>(projectPath('src/examples/index.ts'));
  const programs = module.EXAMPLES.filter(({ document }) => document.source !== '');
  const scenes = [...programs.map((example) => [example] as const), [module.EXAMPLES[0]!, 'Precision'] as const];
  for (const [example, view] of scenes) {
    yield playground.withPage(async (page) => {
      await watchActivity(page);
      await open(page, `#example=${example.id}`);
      if (view) await page.getByRole('radio', { name: view }).click();
      return measure(page, example, view ? `\`${example.id}\` under ${view}` : `\`${example.id}\``);
    });
  }
}
