// Monaco shows hovers as Markdown. These make any text come out as it is.
import { backticksPast } from '../../engine/api/constants';
import type { monaco } from './monaco';
import { LANGUAGE } from './highlighting';

export const asProse = (text: string): monaco.IMarkdownString => ({ value: text.replace(/[!-/:-@[-`{-~]/g, '\\$&') });

export function asCode(text: string): monaco.IMarkdownString {
  const fence = backticksPast(text, 3);
  return { value: `${fence}${LANGUAGE}\n${text}\n${fence}` };
}
