import type { Span } from '../../ir';

export interface RunLine {
  readonly span: Span;
  /** The words of its first command, unquoted, without the pipes and redirections that follow. */
  readonly words: readonly string[];
}

const RUN_LINE = /\/\/[ \t]*RUN:(?:.*\\[ \t]*(?:\r\n?|\n)[ \t]*\/\/[ \t]*RUN:)*.*/;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'|])+|\|/g;

export function readRunLine(source: string): RunLine | undefined {
  const found = RUN_LINE.exec(source);
  if (!found) return undefined;
  const command = found[0].replace(/(?:\\\s*)?\/\/[ \t]*RUN:/g, ' ');
  const words = [...command.matchAll(WORD)].map(([word]) => word);
  const end = words.findIndex((word) => /^(?:\||\d?>|&&|;)/.test(word));
  return {
    span: { start: found.index, end: found.index + found[0].length },
    words: words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2')),
  };
}
