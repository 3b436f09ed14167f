// A view as Markdown for a review thread. Whatever the user wrote comes out as text.
import type { Inspection, Problem, RunReport } from '../../engine/api';
import {
  backticksPast,
  blamePasses,
  counterexampleLines,
  detailsOf,
  headlineOf,
  markdownCode as code,
  markdownRow,
  oneLine,
  referencesIn,
} from '../../engine/api/constants';
import { INDEX_ORDER } from '../../engine/formats';
import type { DiffReport } from '../../state/diff';
import type { Document } from '../../state/document';
import type { Link } from '../../state/link/fragment';
import { listData } from '../documents/data-names';
import { failuresFirst } from '../problems/ordered';
import { describeExpectations } from '../shell/run-status';
import { describeVerdict } from '../shell/verdict';
import { plural } from '../ui/counts';

const MOST_PRINTED = 2000;
const MOST_PROBLEMS = 20;

export interface ResultRow {
  readonly name: string;
  readonly type: string;
  /** The first few of `count`. */
  readonly values: readonly string[];
  readonly count: number;
  readonly undefinedReasons: readonly string[];
  /** What it rests on that stands in for holes. */
  readonly dependsOn?: readonly string[];
  /** How another scale reading would change it. */
  readonly readingNote: string | undefined;
}

export interface Review {
  readonly document: Document;
  readonly inspection: Inspection;
  readonly run: {
    readonly functionName: string | undefined;
    readonly failure: string | undefined;
    readonly rows: readonly ResultRow[];
    /** The first few arguments. */
    readonly inputRows: readonly ResultRow[];
    /** Where the arguments came from. */
    readonly inputs: readonly string[];
    readonly readsScales: boolean;
    readonly expectations?: RunReport['expectations'];
    readonly printed?: RunReport['printed'];
    /** Sentences on what the results rest on, or on why there are none. */
    readonly caveats: readonly string[];
  };
  /** Present while Diff is in view. A verdict that has not come yet is missing from it. */
  readonly diff?: DiffReport;
  readonly link: Link | undefined;
}

function fenced(language: string, text: string): string {
  const fence = backticksPast(text, 3);
  return `${fence}${language}\n${text.replace(/\r\n?/g, '\n').trimEnd()}\n${fence}`;
}

const escaped = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>&~#!$@]/g, '\\$&');
/** Our own sentences, whose names of functions and values go in code: GitHub reads even `\@main` as a mention. */
const prose = (text: string): string =>
  text
    .split(' ')
    .map((word) => (/^[@%]/.test(word) ? word.replace(/^.*?(?=[.,:;]?$)/s, code) : escaped(word)))
    .join(' ');

function verdictOf({ document: { release, scaleReading, sums }, inspection, run }: Review): string {
  const target = inspection.target?.target;
  const against = target
    ? `target ${code([`TOSA ${target.version}`, `level ${target.level}`, ...target.profiles, ...target.extensions].join(', '))}`
    : 'no target';
  const reading = run.readsScales ? `, scale reading ${code(scaleReading)}` : '';
  const summed = sums === INDEX_ORDER ? '' : `, sums ${code(sums)}`;
  return `**${describeVerdict(inspection).text}** (release ${code(release)}, ${against}${reading}${summed}).`;
}

function problemsOf(problems: readonly Problem[]): string {
  const lines = failuresFirst(problems)
    .slice(0, MOST_PROBLEMS)
    .map(({ range: { start }, message, expected, beyondUpstream }) => {
      const remark = expected ? ' (expected)' : beyondUpstream ? ' (mlir-opt stops before this one)' : '';
      return `${start.line}:${start.column}: error: ${message}${remark}`;
    });
  if (problems.length > MOST_PROBLEMS) lines.push(`and ${problems.length - MOST_PROBLEMS} more`);
  return fenced('text', lines.join('\n'));
}

function resultsOf({ run: { functionName, failure, rows, inputRows, inputs } }: Review): string[] {
  const name = code(`@${functionName}`);
  if (failure !== undefined) return [`${name} stopped: ${code(failure)}`];
  if (rows.length === 0) return [];
  const printRow = ({ name: result, type, values, count, undefinedReasons, dependsOn = [] }: ResultRow): string => {
    const rest = count > values.length ? `, … (${plural(count, 'element')})` : '';
    const caveat = undefinedReasons.length > 0 ? ` (some are undefined: ${escaped(undefinedReasons.join('; '))})` : '';
    const mark = dependsOn.length > 0 ? ` (stand-in: rests on ${dependsOn.map(code).join(', ')})` : '';
    return markdownRow([code(result), code(type), values.join(', ') + rest + caveat + mark]);
  };
  const table = (title: string, listed: readonly ResultRow[]): string =>
    [`| ${title} | Type | Values |`, '| --- | --- | --- |', ...listed.map(printRow)].join('\n');
  const given = inputs.length > 0 ? `, for ${inputs.map(code).join(', ')}` : '';
  const notes = rows.flatMap(({ name: result, readingNote }) =>
    readingNote === undefined ? [] : [`The scale readings differ for ${code(result)}: ${escaped(readingNote)}.`],
  );
  return [
    `Results of ${name}${given}:`,
    table('Result', rows),
    ...(inputRows.length > 0 ? [table('Input', inputRows)] : []),
    ...notes,
  ];
}

function expectationsOf({ run: { expectations = [] } }: Review): string[] {
  const lines = expectations
    .filter(({ verdict }) => verdict !== 'met')
    .slice(0, MOST_PROBLEMS)
    .map(({ range: { start }, message }) => `${start.line}:${start.column}: ${message}`);
  if (expectations.length === 0) return [];
  return [
    `**${describeExpectations(expectations)}.**`,
    ...(lines.length > 0 ? [fenced('text', lines.join('\n'))] : []),
  ];
}

function printedOf({ run: { printed } }: Review): string[] {
  if (!printed) return [];
  const isCut = printed.isCut || printed.text.length > MOST_PRINTED;
  const caveat = printed.undefinedReasons.length > 0 ? ', with undefined elements' : '';
  return [
    `${isCut ? 'The start of what it printed' : 'It printed'}${caveat}:`,
    fenced('text', printed.text.slice(0, MOST_PRINTED).trimEnd()),
  ];
}

const runOf = (review: Review): string[] => [
  ...review.run.caveats.map((caveat) => `> ${prose(caveat)}`),
  ...resultsOf(review),
  ...expectationsOf(review),
  ...printedOf(review),
];

function diffOf({ diff }: Review): string[] {
  if (!diff) return [];
  const blame = blamePasses(diff.pairs[diff.verdicts.findIndex((verdict) => verdict?.verdict === 'differs')]?.passes);
  const pairs = diff.pairs.flatMap(({ before, after }, pair) => {
    const [verdict, title] = [diff.verdicts[pair], `${code(before.label)} against ${code(after.label)}`];
    if (!verdict) return `${title}: no verdict yet.`;
    const lines =
      verdict.verdict === 'differs' ? counterexampleLines(verdict.counterexample, [before.label, after.label]) : [];
    return [
      [`${title}: **${prose(headlineOf(verdict))}**`, ...detailsOf(verdict).map(prose)].join(' '),
      ...(lines.length > 0 ? [fenced('text', lines.join('\n'))] : []),
    ];
  });
  return [
    ...(blame ? [`**${prose(blame)}**`] : []),
    ...pairs,
    ...diff.passedOver.map((sentence) => `> ${prose(sentence)}`),
  ];
}

export function reviewMarkdown(review: Review): string {
  const { document, inspection, link } = review;
  const parts = [
    document.title.trim() && `### ${escaped(document.title)}`,
    fenced('mlir', document.source),
    referencesIn(document.source).length > 0 &&
      'The data of large constants is left out above, so mlir-opt cannot read this text.',
    verdictOf(review),
    inspection.problems.length > 0 && problemsOf(inspection.problems),
    ...(review.diff ? diffOf(review) : runOf(review)),
    link && `[Open in Narrowcast](<${link.href}>)`,
    link?.leftOut[0] && `The link does not hold ${escaped(listData(link.leftOut))}.`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
