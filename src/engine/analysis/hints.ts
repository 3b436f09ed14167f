import { isWholeFormat, printApproximate, toDecimal } from '../formats';
import { isUnwritten, constantOf } from '../ir';
import { isPlanOp } from '../run';
import type { Job, Session, ValueFacts } from '../run';
import { LineMap } from '../syntax/lit';
import { textReader, undefinedReason, valueReader } from '../tensor';
import type { Tensor } from '../tensor';
import type { Computed } from './explain';
import { isMeasured, quickPrecisionOf, summarizeError } from './precision';
import type { Precision } from './precision';
import { gapsOfValues } from './scaling';
import type { ReadingGap } from './scaling';

interface LineHint {
  readonly line: number;
  readonly text: string;
}

/** A result of no more elements is shown in full. */
const TINY = 4;

/** In full if that is short. */
function printShort(value: number): string {
  const { text, isExact } = toDecimal(value, 8);
  return isExact ? text : printApproximate(value, 4);
}

function listOf(tensor: Tensor): string {
  const [read, readText] = [valueReader(tensor), textReader(tensor)];
  const elements = Array.from({ length: tensor.codes.length }, (_, index) => {
    if (undefinedReason(tensor, index) !== undefined) return 'undefined';
    return isWholeFormat(tensor.format) ? readText(index) : printShort(read(index));
  });
  return tensor.shape.length === 0 ? elements.join() : `[${elements.join(', ')}]`;
}

function rangeOf(tensor: Tensor): string {
  const read = valueReader(tensor);
  let [least, most, lowest, highest, nans, undefineds] = [Infinity, -Infinity, -1, -1, 0, 0];
  for (let index = 0; index < tensor.codes.length; index++) {
    const value = read(index);
    if (undefinedReason(tensor, index) !== undefined) undefineds++;
    else if (Number.isNaN(value)) nans++;
    else {
      if (value < least || lowest < 0) [least, lowest] = [value, index];
      if (value > most || highest < 0) [most, highest] = [value, index];
    }
  }
  const print = isWholeFormat(tensor.format)
    ? textReader(tensor)
    : (index: number): string => toDecimal(read(index), 3).text;
  const constant = (): string => `all ${isWholeFormat(tensor.format) ? print(lowest) : printShort(least)}`;
  const range = lowest < 0 ? '' : least === most ? constant() : `${print(lowest)} … ${print(highest)}`;
  return [range, nans > 0 && `${nans} nan`, undefineds > 0 && `${undefineds} undefined`].filter(Boolean).join(', ');
}

/** A float constant may have been rounded; any other is already there to read. */
const isWorthHint = ({ value, facts }: Computed): boolean =>
  value.definingOp !== undefined &&
  !isPlanOp(value.definingOp) &&
  !isUnwritten(value) &&
  (constantOf(value) === undefined || facts.format.kind === 'float');

/** Nothing for a value without a known error, and for any value of a run too large to compare while typing. */
function errorOf(precision: Precision | undefined, { id }: Computed, against: string): string {
  const total = precision?.total(id);
  if (!total || !isMeasured(total) || total.differing === 0) return '';
  return ` · ${summarizeError(total)}${against}`;
}

function remarkOn(gap: ReadingGap | undefined): string {
  if (!gap) return '';
  if (gap.count > 1) return ' · readings differ';
  const others = gap.first.filter(({ reading }) => gap.others.includes(reading));
  const short = (text: string): string => (Number.isFinite(Number(text)) ? printShort(Number(text)) : text);
  return ` · readings differ: ${others.map(({ reading, text }) => `${reading} ${short(text)}`).join(', ')}`;
}

/** They outlast edits elsewhere, and the freeing of their tensors. */
const summaries = new WeakMap<ValueFacts, string>();

/** A summary of each op's results, for the ops that end within these lines. */
export function* lineHints(session: Session, { from, to }: { from: number; to: number }): Job<LineHint[]> {
  const lines = new LineMap(session.request.source);
  const byLine = new Map<number, string[]>();
  const precision = quickPrecisionOf(session);
  const gaps = gapsOfValues(session);
  const lineOf = ({ value }: Computed): number => lines.position(value.definingOp!.span.end).line;
  const shown = session.values.filter(
    (computed) => isWorthHint(computed) && lineOf(computed) >= from && lineOf(computed) <= to,
  );
  for (const computed of session.inOrder(shown.filter(({ facts }) => !summaries.has(facts)))) {
    const tensor = computed?.tensor;
    if (tensor) summaries.set(computed.facts, tensor.codes.length <= TINY ? listOf(tensor) : rangeOf(tensor));
    yield;
  }
  for (const computed of shown) {
    const [line, summary] = [lineOf(computed), summaries.get(computed.facts)!];
    const gap = gaps?.get(computed.id);
    // The f64 run takes the value reading, so the figure then holds the gap to that one too.
    const against = gap?.others.includes('value') ? ' vs the value reading in f64' : '';
    byLine.set(line, [...(byLine.get(line) ?? []), summary + errorOf(precision, computed, against) + remarkOn(gap)]);
  }
  return [...byLine].map(([line, parts]) => ({ line, text: parts.join('; ') }));
}
