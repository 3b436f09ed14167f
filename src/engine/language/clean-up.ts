// Undoes what a mail program, a Markdown page or a diff did to the MLIR that was copied out of it.
import { PATCH_START, applyDiff } from './clean-diff';
import { LINE_BREAK } from './parsed-text';
import { CODE, FUNCTION, SEPARATOR, asComment, isBlank, opensProgram } from './pasted-lines';
import type { Cleaner } from './pasted-lines';

export interface CleanUp {
  /** Where the text seems to come from, such as `a diff`. */
  readonly origins: readonly string[];
  readonly source: string;
}

const QUOTE = /^ {0,3}(?:> ?)+/;
const QUOTED_CODE = new RegExp(String.raw`^ {0,3}>[> ]*[+-]?\s*${CODE}`);

/** What is quoted or fenced in a patch is part of a commit's message, or of a file that it changes. */
function isPatch(lines: readonly string[]): boolean {
  const first = lines.find((line) => PATCH_START.test(line) || line.startsWith('diff --git ') || FENCE.test(line));
  return first !== undefined && !FENCE.test(first);
}

const unquote: Cleaner = (lines) => {
  if (isPatch(lines) || !lines.some((line) => QUOTED_CODE.test(line))) return undefined;
  // Pasted below code of the user's own, which must stay code.
  const hasOwnCode = lines.some(opensProgram);
  return lines.map((line) => (QUOTE.test(line) ? line.replace(QUOTE, '') : hasOwnCode ? line : asComment(line)));
};

const FENCE = /^\s*(?:`{3,}|~{3,})\s*([\w+-]*)\s*$/;
const OTHER_LANGUAGE = /^(?:sh|shell|bash|console|c\+\+|cpp|c|python|py)$/i;
const FENCED_CODE = new RegExp(String.raw`^\s*[+-]?\s*(?:${CODE}|[#!][\w$-]+ = )`);
const PROMPT = /^\s*\$ /;
const TOOL_OUTPUT = /^\s*(?:(?:\S+:\d+:\d+|loc\(.*\)|<unknown>:0): )?(?:error|warning|note): |^\s*Stack dump:/;

interface Section {
  /** Undefined outside the fences. */
  readonly language?: string;
  readonly lines: string[];
}

/** Where a fence's program starts and ends. A tool's errors quote ops too, and a shell's output may hold the program. */
function programIn({ language, lines }: Section): [start: number, end: number] | undefined {
  const first = lines.findIndex((line) => FENCED_CODE.test(line) || TOOL_OUTPUT.test(line));
  if (language === undefined || first < 0 || TOOL_OUTPUT.test(lines[first]!)) return undefined;
  const start = lines.slice(0, first).findLastIndex((line) => PROMPT.test(line)) + 1;
  const end = lines.findIndex((line, i) => i > first && (PROMPT.test(line) || TOOL_OUTPUT.test(line)));
  return OTHER_LANGUAGE.test(language) && start === 0 ? undefined : [start, end < 0 ? lines.length : end];
}

const unfence: Cleaner = (lines) => {
  const fences = lines.filter((line) => FENCE.test(line));
  if (fences.length === 0 || isPatch(lines)) return undefined;
  const startsInside =
    fences.length === 1 && FENCE.exec(fences[0]!)![1] === '' && !FENCE.test(lines.find((line) => !isBlank(line))!);
  const sections: Section[] = [{ language: startsInside ? '' : undefined, lines: [] }];
  for (const line of lines) {
    const [language, last] = [FENCE.exec(line)?.[1], sections.at(-1)!];
    if (language === undefined) last.lines.push(line);
    else sections.push({ language: last.language === undefined ? language : undefined, lines: [] });
  }
  const hasOwnCode = sections.some((section) => section.language === undefined && section.lines.some(opensProgram));
  const hasProgram = hasOwnCode || sections.some(programIn);
  const defined = new Set<string>();
  return sections.flatMap((section) => {
    const { language } = section;
    if (language === undefined) return hasOwnCode ? section.lines : section.lines.map(asComment);
    const isOnlyHope = !hasProgram && !OTHER_LANGUAGE.test(language);
    const [start, end] = programIn(section) ?? [0, isOnlyHope ? Infinity : 0];
    const kept = section.lines.map((line, i) => (i >= start && i < end ? line : asComment(line)));
    // A report often shows one function twice, before and after a pass.
    const names = kept.flatMap((line) => (FUNCTION.test(line) && /@[\w$.]+/.exec(line)?.[0]) || []);
    const isRepeated = names.some((name) => defined.has(name));
    if (isRepeated) defined.clear();
    for (const name of names) defined.add(name);
    return isRepeated ? [SEPARATOR, ...kept] : kept;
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
