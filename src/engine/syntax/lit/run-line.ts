import type { Span } from '../../ir';

export interface RunLine {
  readonly span: Span;
  /** The words of its first command, unquoted, without the pipes and redirections that follow. */
  readonly words: readonly string[];
}

/** No more of it is read, since the patterns below would overflow the stack. */
const LONGEST_RUN_LINE = 2 ** 14;
const RUN_LINE = /\/\/[ \t]*RUN:(?:.*\\[ \t]*(?:\r\n?|\n)[ \t]*\/\/[ \t]*RUN:)*.*/;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'|])+|\|/g;

export function readRunLine(source: string): RunLine | undefined {
  const start = source.search(/\/\/[ \t]*RUN:/);
  if (start < 0) return undefined;
  const [written] = RUN_LINE.exec(source.slice(start, start + LONGEST_RUN_LINE))!;
  const command = written.replace(/(?:\\\s*)?\/\/[ \t]*RUN:/g, ' ');
  const words = [...command.matchAll(WORD)].map(([word]) => word);
  const end = words.findIndex((word) => /^(?:\||\d?>|&&|;)/.test(word));
  return {
    span: { start, end: start + written.length },
    words: words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2')),
  };
}
