import { clamp } from '../../../formats';
import { DYNAMIC, elementCount, elementOf, formatOf, isStatic, operandType, printInteger } from '../../../ir';
import type { Operation } from '../../../ir';
import type { Check, Evaluation, Finding, InputSuggestion } from '../../../opdef';
import { Formula } from '../../../tensor';
import type { Reader, Tensor } from '../../../tensor';
import {
  anyTensor,
  defineTosaOp,
  keyOfOperandsAndResults,
  operandShape,
  resultShape,
  smallTensor,
  tensorND,
} from '../shared';
import { requireIntegers, smallIntegers } from './kernel';

const DIRECT_ENTRIES = 256;
const INTERPOLATED_ENTRIES = 513;
const STEPS_PER_ENTRY = 128;
const [INT16_MIN, INT16_MAX] = [-32768, 32767];

const entriesFor = (isByte: boolean): number => (isByte ? DIRECT_ENTRIES : INTERPOLATED_ENTRIES);

const keepsShape: Check = (op, rules) => {
  const [input, output] = [operandShape(op, 0), resultShape(op)];
  if (!input || !output) return undefined;
  if (input.length !== output.length) {
    return rules.sharedRankWording
      ? `input rank (${input.length}) does not match result rank (${output.length})`
      : 'expected input tensor rank to equal result tensor rank';
  }
  const axis = output.findIndex((size, i) => size !== DYNAMIC && size !== input[i]);
  if (axis < 0) return undefined;
  return {
    message: `dim(result, ${axis}) = ${output[axis]} doesn't match dim(input, ${axis}) = ${printInteger(input[axis]!)}`,
    help:
      input[axis] === DYNAMIC ? 'That number stands for ?. The result must be dynamic where the input is.' : undefined,
  };
};

function tableSizeFits(op: Operation): Finding {
  const [element, shape] = [elementOf(operandType(op, 0)), operandShape(op, 1)];
  const entries = entriesFor(element.kind === 'integer' && element.width === 8);
  if (!isStatic(shape) || elementCount(shape) === entries) return undefined;
  return {
    message: `requires table size of ${entries}, got ${elementCount(shape)}`,
    help: `An i8 input picks one of ${DIRECT_ENTRIES} entries; any other is interpolated between ${INTERPOLATED_ENTRIES}.`,
  };
}

function evaluate({ op, operand, result, numerics }: Evaluation): Tensor[] {
  const [input, table] = [operand(0), operand(1)];
  const layout = result(input.shape);
  const isByte = requireIntegers(op, input.element).bits === 8;
  for (const { element } of [table, layout]) requireIntegers(op, element);
  const [read, readEntry] = [smallIntegers(numerics, input, true), numerics.reals(table)];
  const length = elementCount(table.shape);
  const entry: Reader = (place) => {
    if (length !== entriesFor(isByte)) numerics.markUndefined(`the table must have ${entriesFor(isByte)} entries`);
    return place < length ? readEntry(place) : 0;
  };
  const lookUp: Reader = (index) => entry(read(index) + DIRECT_ENTRIES / 2);
  const interpolate: Reader = (index) => {
    const step = clamp(read(index), INT16_MIN, INT16_MAX) - INT16_MIN;
    const place = Math.floor(step / STEPS_PER_ENTRY);
    const base = entry(place);
    const slope = entry(place + 1) - base;
    if (slope < INT16_MIN || slope > INT16_MAX) numerics.markUndefined('the step between two entries overflows i16');
    return base * STEPS_PER_ENTRY + slope * (step % STEPS_PER_ENTRY);
  };
  const formula = (): Formula | undefined => {
    if (!isByte || length !== DIRECT_ENTRIES || table.format.bits > 32) return undefined;
    const entries = Float64Array.from({ length }, (_, place) => readEntry(place));
    return Formula.apply({ compute: (x) => entries[x + DIRECT_ENTRIES / 2]! }, Formula.read(input, true));
  };
  return [numerics.map({ layout, formula }, () => numerics.fillIntegers(layout, isByte ? lookUp : interpolate))];
}

/** Half the range, so that the step between any two entries fits. */
const suggestEntries: InputSuggestion = (op) => {
  const max = Math.floor(Math.min(formatOf(elementOf(operandType(op, 1)))?.max ?? 0, INT16_MAX) / 2);
  return { kind: 'range', min: -max, max };
};

export const table = defineTosaOp({
  name: 'table',
  summary:
    'Looks each integer up in a table. An i8 picks one of 256 entries; an i16 interpolates between 513, giving 7 fraction bits.',
  operands: [
    { name: 'input1', type: anyTensor },
    { name: 'table', type: tensorND(1), suggest: suggestEntries },
  ],
  results: [{ name: 'output', type: anyTensor }],
  checks: [keepsShape],
  target: { typeKey: keyOfOperandsAndResults(0, 1), constantOperands: ['table'], errorIf: tableSizeFits },
  evaluate,
  lanewise: { parameters: [1] },
  sample: ([input = 'i8', entry = input, output = input]) => {
    const entries = { type: `tensor<${entriesFor(input === 'i8')}x${entry}>`, constant: 1 };
    return { operands: [smallTensor(input), entries], results: [smallTensor(output)] };
  },
});
