// What `narrowcast run` prints and saves. JSON goes out in pieces, since that of a large result is longer than a string may be.
import { writeFile } from 'node:fs/promises';
import { createIdMaker, describeStandIns, writeNpz } from '../engine/api';
import type { FunctionRun, ResultReader } from '../engine/api';
import { CommandError, print, remark } from './io';

const MOST_VALUES_SHOWN = 256;
const MOST_PRINTED_SHOWN = 2 ** 12;
const ELEMENTS_A_PIECE = 2 ** 14;

function printWarning({ count, undefinedReason }: ResultReader): string {
  if (!undefinedReason) return '';
  let [open, first] = [0, 0];
  for (let index = 0; index < count; index++) if (undefinedReason(index) !== undefined && open++ === 0) first = index;
  return open === 0 ? '' : `\n    ${open} undefined, first at index ${first}: ${undefinedReason(first)}`;
}

function printResult(result: ResultReader, position: number): string {
  const shown = Array.from({ length: Math.min(result.count, MOST_VALUES_SHOWN) }, (_, index) => result.value(index));
  const hidden = result.count - shown.length;
  const rest = hidden > 0 ? ` ... and ${hidden} more (--json prints all)` : '';
  if (result.notComputed) return `  result ${position}: ${result.type}\n    not computed: Narrowcast cannot hold it`;
  const mark = result.dependsOn ? ` (rests on a hole: ${result.dependsOn.join(', ')})` : '';
  return `  result ${position}: ${result.type}${mark}\n    ${shown.join(' ')}${rest}${printWarning(result)}`;
}

function showPrinted(text: string): string {
  const rest = text.length > MOST_PRINTED_SHOWN ? ' ... (--printed prints all)' : '';
  return `  printed:\n${text.slice(0, MOST_PRINTED_SHOWN).trimEnd().replace(/^/gm, '    ')}${rest}`;
}

function printRun(outcome: FunctionRun<ResultReader>): string {
  const lines = 'error' in outcome ? [`  did not run: ${outcome.error}`] : outcome.results.map(printResult);
  for (const { line, message } of ('expectations' in outcome && outcome.expectations) || [])
    lines.push(`  line ${line}: ${message}`);
  if (outcome.printed !== undefined) lines.push(showPrinted(outcome.printed));
  const mark = 'standIns' in outcome ? ' (with stand-in weights)' : '';
  return `${[`@${outcome.function}${mark}`, ...lines].join('\n')}\n`;
}

/** One more field of an object: the list of those items that are not undefined. */
function* jsonList(name: string, count: number, itemAt: (index: number) => unknown): Generator<string> {
  yield `,"${name}":[`;
  for (let start = 0, separator = ''; start < count; start += ELEMENTS_A_PIECE) {
    const length = Math.min(ELEMENTS_A_PIECE, count - start);
    const items = Array.from({ length }, (_, i) => itemAt(start + i)).filter((item) => item !== undefined);
    if (items.length === 0) continue;
    yield separator + JSON.stringify(items).slice(1, -1);
    separator = ',';
  }
  yield ']';
}

/** One more field of an object, unless its value is undefined. */
const jsonField = (name: string, value: unknown): string =>
  value === undefined ? '' : `,"${name}":${JSON.stringify(value)}`;

function* jsonOfResult(result: ResultReader): Generator<string> {
  const { type, count, value, bits, undefinedReason, dependsOn, notComputed } = result;
  yield `{"type":${JSON.stringify(type)}`;
  yield* jsonList('values', count, value);
  yield* jsonList('bits', count, bits);
  if (undefinedReason) {
    yield* jsonList('undefined', count, (index) => {
      const reason = undefinedReason(index);
      return reason === undefined ? undefined : { index, reason };
    });
  }
  yield `${jsonField('dependsOn', dependsOn)}${jsonField('notComputed', notComputed)}}`;
}

function* jsonOfRun(outcome: FunctionRun<ResultReader>): Generator<string> {
  if ('error' in outcome) return yield `${JSON.stringify(outcome)}\n`;
  yield `{"function":${JSON.stringify(outcome.function)},"results":[`;
  for (const [position, result] of outcome.results.entries()) {
    if (position > 0) yield ',';
    yield* jsonOfResult(result);
  }
  yield `]${jsonField('standIns', outcome.standIns)}${jsonField('holes', outcome.holes)}`;
  yield jsonField('printed', outcome.printed) + jsonField('caveats', outcome.caveats) + jsonField('sums', outcome.sums);
  yield `${jsonField('expectations', outcome.expectations)}${jsonField('upgraded', outcome.upgraded)}}\n`;
}

/** Keeps pace with the reader, and stops if it has gone. */
export async function writeRun(outcome: FunctionRun<ResultReader>, json = false): Promise<void> {
  for (const piece of json ? jsonOfRun(outcome) : [printRun(outcome)]) {
    if (!(await print(piece))) return;
  }
}

/** `result0` and so on; with several functions, `NAME.result0`. A function that did not run adds nothing. */
export async function saveResults(
  file: string,
  outcomes: readonly FunctionRun<ResultReader>[],
  seed: number,
): Promise<void> {
  const members = new Map<string, ResultReader['tensor'] | string>();
  const idOf = createIdMaker();
  for (const outcome of outcomes) {
    const prefix = outcomes.length > 1 ? `${idOf(outcome.function)}.` : '';
    if ('error' in outcome) continue;
    outcome.results.forEach(({ tensor, dependsOn, notComputed }, position) => {
      if (!notComputed) members.set(`${prefix}result${position}`, tensor);
      if (dependsOn) members.set(`${prefix}result${position}_depends_on`, dependsOn.join(', '));
    });
    if (outcome.sums) members.set(`${prefix}sums`, JSON.stringify(outcome.sums));
    if (outcome.standIns) members.set(`${prefix}stand_ins`, describeStandIns(outcome.standIns, seed));
  }
  if (members.size === 0) return remark(file, 'not written, since there are no results');
  try {
    await writeFile(file, writeNpz(members));
  } catch (error) {
    throw new CommandError(`cannot write ${file}: ${(error as Error).message}`);
  }
}
