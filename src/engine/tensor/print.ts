import { integerOfCode, isWholeFormat, printHex, printNumber } from '../formats';
import { codeAt } from '../ir';
import { valueReader } from './read';
import type { Reader } from './read';
import type { Tensor } from './tensor';

/** Elements as text: integers exactly, and other numbers as the shortest decimal that gives the same f64. */
export function textReader(tensor: Tensor): Reader<string> {
  const { format, codes } = tensor;
  if (isWholeFormat(format)) return (index) => String(integerOfCode(format, codeAt(codes, index)));
  const read = valueReader(tensor);
  return (index) => printNumber(read(index));
}

export function hexReader({ format, codes }: Tensor): Reader<string> {
  return (index) => printHex(format, codeAt(codes, index));
}
