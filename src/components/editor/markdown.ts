// Monaco shows hovers as Markdown. These make any text come out as it is.
import type { monaco } from './monaco';
import { LANGUAGE } from './highlighting';

export const asProse = (text: string): monaco.IMarkdownString => ({ value: text.replace(/[!-/:-@[-`{-~]/g, '\\$&') });

export function asCode(text: string): monaco.IMarkdownString {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return { value: `${fence}${LANGUAGE}\n${text}\n${fence}` };
}
