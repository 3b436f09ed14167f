import { toDecimal } from '../../engine/formats';
import type { Exact } from '../../engine/formats';

/** With its sign, to three digits; a dash where there is none to give. */
export function printError(error: Exact | undefined): string {
  if (error === undefined) return '–';
  const { text } = toDecimal(error, 3);
  return error === 0 || text.startsWith('-') ? text : `+${text}`;
}
