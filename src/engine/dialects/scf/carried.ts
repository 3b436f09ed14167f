// The values that a loop hands from turn to turn, and the counting of its turns.
import { LIMITS } from '../../ir';
import type { Operation, Type, Value } from '../../ir';
import type { Evaluation, OpParser, OpPrinter, Source, ValueName } from '../../opdef';
import { EvaluationError } from '../../tensor';
import type { Tensor } from '../../tensor';

export const YIELD = 'scf.yield';

export interface Binding {
  readonly argument: ValueName;
  readonly initial: ValueName;
}

/** Reads `(%argument = %initial, ...)`. */
export function parseBindings(parser: OpParser): Binding[] {
  const bindings: Binding[] = [];
  parser.expect('(');
  if (parser.accept(')')) return bindings;
  do {
    const argument = parser.argumentName();
    parser.expect('=');
    bindings.push({ argument, initial: parser.valueName() });
  } while (parser.accept(','));
  parser.expect(')');
  return bindings;
}

export function typedArguments(
  parser: OpParser,
  bindings: readonly Binding[],
  types: readonly Type[],
): (ValueName & { type: Type })[] {
  if (bindings.length !== types.length)
    parser.fail(`carries ${bindings.length} values, but is given ${types.length} types for them`, parser.op.nameSpan);
  return bindings.map(({ argument }, i) => ({ ...argument, type: types[i]! }));
}

export const printBindings = (printer: OpPrinter, names: readonly Value[], initial: readonly Value[]): string =>
  `(${names.map((name, i) => `${printer.nameOf(name)} = ${printer.nameOf(initial[i]!)}`).join(', ')})`;

export const argumentsOf = ({ regions }: Operation, position = 0): readonly Value[] =>
  regions[position]?.blocks[0]?.arguments ?? [];

export function turnsOf(lower: bigint, upper: bigint, step: bigint): bigint {
  if (step <= 0n) throw new EvaluationError(`the step is ${step}, but it must be positive`);
  return upper > lower ? (upper - lower + step - 1n) / step : 0n;
}

/** Refuses at once what the budget would refuse in the end. */
export function checkedTurns(turns: bigint): number {
  if (turns <= LIMITS.loopIterations) return Number(turns);
  throw new EvaluationError(`its ${turns} turns are past the limit of ${LIMITS.loopIterations} loop iterations`);
}

export const counterOf = ({ numerics }: Evaluation, element: Type, count: bigint): Tensor =>
  numerics.fillIntegers({ element, shape: [] }, () => count);

export const COUNTER_SOURCES: readonly Source[] = [
  { sentence: "It is the loop's counter. Only the last turn of a loop is kept." },
];

export const argumentSources = (initial: Value | undefined): Source[] => [
  { from: initial, sentence: 'The loop started with this value.' },
  { sentence: 'The turn before the last handed this on. Only the last turn of a loop is kept.' },
];

export const resultSources = (initial: Value | undefined, last: Value | undefined): Source[] => [
  { from: last, sentence: "The loop's last turn gave this." },
  { from: initial, sentence: 'The loop left this as it was at the start.' },
  { sentence: "The loop's turns made this. Only the last turn of a loop is kept." },
];
