// Undoes what a mail program, a Markdown page or a diff did to the MLIR that was copied out of it.
import { LINE_BREAK } from './parsed-text';

export interface CleanUp {
  /** Where the text seems to come from, such as `a diff`. */
  readonly origins: readonly string[];
  readonly source: string;
}

/** Gives undefined for lines that it has nothing to do with. */
type Cleaner = (lines: readonly string[]) => string[] | undefined;

const isBlank = (line: string): boolean => line.trim() === '';
/** The words around the code are kept, since they may be the user's own. */
const asComment = (line: string): string => (isBlank(line) || /^\s*\/\//.test(line) ? line : `// ${line}`);

function mostly(lines: readonly string[], pattern: RegExp): boolean {
  const filled = lines.filter((line) => !isBlank(line));
  return filled.filter((line) => pattern.test(line)).length * 2 > filled.length;
}

const QUOTE = /^ {0,3}(?:> ?)+/;
const QUOTED_CODE = /^ {0,3}>[> ]*[+-]?\s*(?:func\.func|module\b|%[\w$.-]+(?::\d+)? = )/;

const unquote: Cleaner = (lines) => {
  if (!lines.some((line) => QUOTED_CODE.test(line))) return undefined;
  // Pasted below code of the user's own, which must stay code.
  const hasOwnCode = lines.some((line) => /^\s*(?:func\.func|module)\b/.test(line));
  return lines.map((line) => (QUOTE.test(line) ? line.replace(QUOTE, '') : hasOwnCode ? line : asComment(line)));
};

const FENCE = /^\s*(?:`{3,}|~{3,})\s*([\w+-]*)\s*$/;

const unfence: Cleaner = (lines) => {
  const fences = lines.filter((line) => FENCE.test(line));
  if (fences.length === 0) return undefined;
  let isInside =
    fences.length === 1 && FENCE.exec(fences[0]!)![1] === '' && !FENCE.test(lines.find((line) => !isBlank(line))!);
  let isCode = isInside;
  const marked = lines.flatMap((line) => {
    const language = FENCE.exec(line)?.[1];
    if (language === undefined) return [{ line, isCode, isInside }];
    isInside = !isInside;
    isCode = isInside && !/^(?:sh|shell|bash|console|c\+\+|cpp|c|python|py)$/i.test(language);
    return [];
  });
  const hasOwnCode = marked.some((entry) => !entry.isInside && /^\s*(?:func\.func|module)\b/.test(entry.line));
  return marked.map((entry) => (entry.isCode || (hasOwnCode && !entry.isInside) ? entry.line : asComment(entry.line)));
};

const HUNK = /^@@ .*@@/;
const DIFF_HEADER =
  /^(?:diff --git |index [\da-f]+\.\.|--- \S|\+\+\+ \S|(?:new|deleted) file mode |\\ No newline|@@ .*@@)/;
const ADDED_CODE = /^\+\s*(?:func\.func|module\b|%[\w$.-]+(?::\d+)? = )/;

const applyDiff: Cleaner = (lines) => {
  if (!lines.some((line) => HUNK.test(line) || ADDED_CODE.test(line)) && !mostly(lines, /^\+/)) return undefined;
  const hasMargin = lines.some((line) => HUNK.test(line)) || lines.every((line) => /^(?:[ +-]|$)/.test(line));
  const firstHeader = lines.findIndex((line) => DIFF_HEADER.test(line));
  const hasOwnCode = lines.slice(0, Math.max(0, firstHeader)).some((line) => /^(?:func\.func|module)\b/.test(line));
  let isMlir = true;
  return lines.flatMap((line, i) => {
    if (i < firstHeader) return hasOwnCode ? line : asComment(line);
    const file = /^\+\+\+ (\S+)/.exec(line)?.[1];
    if (file !== undefined) isMlir = !/\.(?:cpp|h|td|inc|py|txt|md|xml)$/.test(file);
    if (DIFF_HEADER.test(line) || !isMlir || /^-(?!>)/.test(line)) return [];
    return line.replace(hasMargin ? /^[+ ]/ : /^\+/, '');
  });
};

function replacing(pattern: RegExp, replace: (found: string) => string): Cleaner {
  return (lines) => {
    const cleaned = lines.map((line) => line.replace(pattern, replace));
    return cleaned.some((line, i) => line !== lines[i]) ? cleaned : undefined;
  };
}

const restoreAtSigns = replacing(
  /(?<=expected-(?:error|note|remark|warning)(?:-re)?) at (?=[+-]\d|above|below|unknown)/g,
  () => '@',
);

const ENTITIES: Readonly<Record<string, string>> = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&amp;': '&' };
const restoreBrackets: Cleaner = (lines) =>
  lines.some((line) => /tensor&lt;|-&gt; /.test(line))
    ? replacing(/&(?:lt|gt|quot|amp);/g, (entity) => ENTITIES[entity]!)(lines)
    : undefined;

const restoreSpaces = replacing(/\u00A0/g, () => ' ');

/** In the order in which they wrap one another. */
const CLEANERS: readonly (readonly [origin: string, clean: Cleaner])[] = [
  ['a web page', restoreSpaces],
  ['a web page', restoreBrackets],
  ['a quoted message', unquote],
  ['Markdown', unfence],
  ['a diff', applyDiff],
  ['a mail archive', restoreAtSigns],
];

export function findCleanUp(source: string): CleanUp | undefined {
  let lines = source.split(LINE_BREAK);
  const origins = new Set<string>();
  for (const [origin, clean] of CLEANERS) {
    const cleaned = clean(lines);
    if (cleaned) origins.add(origin);
    lines = cleaned ?? lines;
  }
  return origins.size > 0 ? { origins: [...origins], source: lines.join('\n') } : undefined;
}
