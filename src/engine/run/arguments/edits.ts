import { MX_BLOCK_SIZE, integerOfCode, isWholeFormat, readTyped, roundExact, toNumber } from '../../formats';
import type { Exact, Format } from '../../formats';
import { setCode } from '../../ir';
import { EvaluationError, indexOf, valueReader } from '../../tensor';
import type { Numerics, Reader, Tensor } from '../../tensor';
import type { ElementEdit } from './settings';

export const isInside = (shape: readonly number[], at: readonly number[]): boolean =>
  at.length === shape.length && at.every((coordinate, axis) => coordinate < shape[axis]!);

/** Floats round to nearest even. Integers are never rounded or clamped. */
function codeOf(format: Format, value: Exact, text: string): bigint {
  const { code, undefinedBecause } = roundExact(format, value);
  if (isWholeFormat(format)) {
    const integer = integerOfCode(format, code);
    const isExact =
      typeof value === 'number' ? value === Number(integer) : value.numerator === integer * value.denominator;
    if (!isExact)
      throw new EvaluationError(`${text} is not a whole number from ${format.minCode} to ${format.maxCode}`);
  }
  if (undefinedBecause !== undefined) throw new EvaluationError(undefinedBecause);
  return code;
}

/** The new value may need another scale, so its whole block is quantized again. */
function editBlock(numerics: Numerics, tensor: Tensor, index: number, value: Exact): void {
  const first = index - (index % MX_BLOCK_SIZE);
  const read = valueReader(tensor);
  const block = numerics.fillReals({ element: tensor.element, shape: [MX_BLOCK_SIZE] }, (k) =>
    first + k === index ? toNumber(value) : read(first + k),
  );
  (tensor.codes as Uint8Array).set(block.codes as Uint8Array, first);
  tensor.scales!.set(block.scales!, first / MX_BLOCK_SIZE);
}

/** Changes one element of a tensor that no run has seen yet. */
export function applyEdit(numerics: Numerics, tensor: Tensor, { at, text }: ElementEdit): void {
  const { shape, format, codes, scales, undefinedElements } = tensor;
  if (!isInside(shape, at)) throw new EvaluationError(`the shape [${shape.join(', ')}] has no such element`);
  const index = indexOf(shape, at);
  const typed = readTyped(format, text);
  if (typed.kind === 'refused') throw new EvaluationError(typed.message.replace(/\.$/, ''));
  if (typed.kind === 'bits') setCode(codes, index, typed.code);
  else if (scales) editBlock(numerics, tensor, index, typed.value);
  else setCode(codes, index, codeOf(format, typed.value, text));
  if (undefinedElements) undefinedElements.marks[index] = 0;
}

/** Reads the numbers as the user gave them: an edit as it was typed, and any other element from `rest`. */
export function editedReader(stored: Tensor, applied: readonly ElementEdit[], rest: Reader): Reader {
  const read = valueReader(stored);
  const typedValues = new Map(
    applied.map(({ at, text }): [number, number] => {
      const [index, typed] = [indexOf(stored.shape, at), readTyped(stored.format, text)];
      return [index, 'value' in typed ? toNumber(typed.value) : read(index)];
    }),
  );
  return typedValues.size === 0 ? rest : (index) => typedValues.get(index) ?? rest(index);
}
