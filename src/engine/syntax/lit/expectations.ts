import type { Span } from '../../ir';
import type { LineMap } from './lines';

/** An `expected-error` comment, or one of its kin. */
export interface Expectation {
  readonly kind: 'error' | 'note' | 'remark' | 'warning';
  readonly span: Span;
  /** The line that the message must be on; undefined for `@unknown`. */
  readonly line: number | undefined;
  readonly words: string;
  readonly matches: (message: string) => boolean;
}

const ANY_EXPECTATION = /expected-(error|note|remark|warning)/;
/** Takes the rest of the line: to seek its last `}}` here would take quadratic time where there is none. */
const EXPECTATION = new RegExp(
  ANY_EXPECTATION.source + /(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)/.source,
  'g',
);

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

/** Finds the lines above and below a run of expectations, walking each run once. */
function neighbourFinder(lines: LineMap): (line: number) => { above: number; below: number } {
  let run = { above: 0, below: 0 };
  function leave(line: number, step: number): number {
    while (line >= 1 && line <= lines.lineCount && ANY_EXPECTATION.test(lines.text(line))) line += step;
    return line;
  }
  return (line) => (line < run.below ? run : (run = { above: leave(line, -1), below: leave(line, 1) }));
}

export function readExpectations(source: string, lines: LineMap): Expectation[] {
  const neighboursOf = neighbourFinder(lines);
  function targetLine(line: number, where: string): number | undefined {
    if (where === 'unknown') return undefined;
    return where === 'above' || where === 'below' ? neighboursOf(line)[where] : line + Number(where);
  }
  return [...source.matchAll(EXPECTATION)].flatMap(
    ({ 0: whole, 1: kind, 2: isPattern, 3: where = '0', 4: rest = '', index }) => {
      if (!rest.includes('}}')) return [];
      const words = rest.slice(0, rest.lastIndexOf('}}'));
      return {
        kind: kind as Expectation['kind'],
        span: { start: index, end: index + whole.lastIndexOf('}}') + 2 },
        line: targetLine(lines.position(index).line, where),
        words,
        matches: isPattern ? patternMatcher(words) : (message: string) => message.includes(words),
      };
    },
  );
}
