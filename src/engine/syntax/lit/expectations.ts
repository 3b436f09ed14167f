import type { Span } from '../../ir';
import type { LineMap } from './lines';

/** An `expected-error` comment. */
export interface Expectation {
  readonly span: Span;
  /** The line that the error must be on; undefined for `@unknown`. */
  readonly line: number | undefined;
  readonly words: string;
  readonly matches: (message: string) => boolean;
}

const EXPECTED_ERROR = /expected-error(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}/g;
const ANY_EXPECTATION = /expected-(?:error|note|remark|warning)/;

/** With `-re`, the parts in `{{ }}` are patterns and the rest is plain text. */
function patternMatcher(words: string): Expectation['matches'] {
  const parts = words
    .split(/\{\{(.*?)\}\}/)
    .map((part, i) => (i % 2 ? `(?:${part})` : part.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')));
  try {
    const pattern = new RegExp(parts.join(''));
    return (message) => pattern.test(message);
  } catch {
    // A malformed pattern is then reported as an expectation that nothing met.
    return () => false;
  }
}

function targetLine(line: number, where: string, lines: LineMap): number | undefined {
  if (where === 'unknown') return undefined;
  if (where !== 'above' && where !== 'below') return line + Number(where);
  const step = where === 'above' ? -1 : 1;
  let target = line + step;
  while (target >= 1 && target <= lines.lineCount && ANY_EXPECTATION.test(lines.text(target))) target += step;
  return target;
}

export function readExpectations(source: string, lines: LineMap): Expectation[] {
  return [...source.matchAll(EXPECTED_ERROR)].map(
    ({ 0: whole, 1: isPattern, 2: where = '0', 3: words = '', index }) => ({
      span: { start: index, end: index + whole.length },
      line: targetLine(lines.position(index).line, where, lines),
      words,
      matches: isPattern ? patternMatcher(words) : (message) => message.includes(words),
    }),
  );
}
