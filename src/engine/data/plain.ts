import { F64, findFormat } from '../formats';
import { allocateCodes, bytesPerCode, elementCount, viewCodes } from '../ir';
import { EvaluationError, checkedCount, valuesOf } from '../tensor';
import type { Tensor } from '../tensor';
import { tensorOf } from './encodings';

/** A tensor in the form that crosses between threads. */
export interface PlainTensor {
  readonly shape: readonly number[];
  readonly format: string;
  /** One code an element, little-endian, in 1, 2, 4 or 8 bytes. */
  readonly bytes: Uint8Array;
}

/** A block-scaled tensor gives its scaled values. */
export function toPlainTensor(tensor: Tensor): PlainTensor {
  const { buffer, byteOffset, byteLength } = tensor.scales ? valuesOf(tensor) : tensor.codes;
  const { name } = tensor.scales ? F64 : tensor.format;
  return { shape: tensor.shape, format: name, bytes: new Uint8Array(buffer, byteOffset, byteLength) };
}

/** With `isShared`, it may use the given bytes themselves, so nothing may write to it. */
export function fromPlainTensor({ shape, format: name, bytes }: PlainTensor, isShared = false): Tensor {
  const format = findFormat(name);
  if (!format || bytes.length !== elementCount(shape) * bytesPerCode(format)) {
    throw new EvaluationError(`the data is damaged: it is not ${shape.join('x')} values of ${name}`);
  }
  const count = checkedCount(shape);
  if (isShared) return tensorOf(shape, format, viewCodes(format, bytes));
  const codes = allocateCodes(format, count);
  new Uint8Array(codes.buffer).set(bytes);
  return tensorOf(shape, format, codes);
}
