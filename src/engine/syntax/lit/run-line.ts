import { LIMITS } from '../../ir';
import type { Span } from '../../ir';

export interface RunLine {
  readonly span: Span;
  /** The words of its first command, unquoted, without the pipes and redirections that follow. */
  readonly words: readonly string[];
  /** Why it was not read, and so has no words. */
  readonly error?: string;
}

const RUN_LINE = /\/\/[ \t]*RUN:(?:.*\\[ \t]*(?:\r\n?|\n)[ \t]*\/\/[ \t]*RUN:)*.*/;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'|])+|\|/g;

export function readRunLine(source: string): RunLine | undefined {
  const start = source.search(/\/\/[ \t]*RUN:/);
  if (start < 0) return undefined;
  // On more, the patterns would overflow the stack. Twice the limit shows a line that is continued past it.
  const [written] = RUN_LINE.exec(source.slice(start, start + 2 * LIMITS.runLineLength))!;
  const span = { start, end: start + written.length };
  if (written.length > LIMITS.runLineLength)
    return { span, words: [], error: `the RUN line is past the limit of ${LIMITS.runLineLength} characters` };
  const command = written.replace(/(?:\\\s*)?\/\/[ \t]*RUN:/g, ' ');
  const words = [...command.matchAll(WORD)].map(([word]) => word);
  const end = words.findIndex((word) => /^(?:\||\d?>|&&|;)/.test(word));
  return {
    span,
    words: words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2')),
  };
}
