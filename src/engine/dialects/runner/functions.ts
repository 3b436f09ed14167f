// The printing functions of mlir-runner's support libraries, which a program declares and calls.
import { isShaped, typesOf } from '../../ir';
import type { Operation, Type } from '../../ir';
import type { Printer } from '../../opdef';
import { PUNCTUATION, elementText, memrefData, memrefHeader } from './text';

const MEMREF = /^printMemref(Shape|\dd)?(I8|I16|I32|I64|Ind|F16|BF16|F32|F64)$/;
const SCALAR = /^print(I64|U64|F16|BF16|F32|F64)$/;
const MARKS = new Map(
  Object.entries(PUNCTUATION).map(([name, text]) => [`print${name[0]!.toUpperCase()}${name.slice(1)}`, text]),
);

/** Whether the function reads the elements as the program declares them. An index is 64 bits wide. */
function reads(suffix: string, { text }: Type): boolean {
  const wide = ['I64', 'U64', 'Ind'];
  return text === suffix.toLowerCase() || (wide.includes(suffix) && (text === 'index' || text === 'i64'));
}

/** What a call of a declared function prints, if that is one of these and is given what it takes. */
export function runnerFunction(name: string, call: Operation): Printer | undefined {
  const [type, ...others] = typesOf(call.operands);
  if (others.length > 0 || call.results.length > 0) return undefined;
  if (!type) return MARKS.has(name) ? () => [MARKS.get(name)!] : undefined;
  const [, variant = '', suffix] = MEMREF.exec(name) ?? [];
  if (suffix === undefined) {
    const scalar = SCALAR.exec(name)?.[1];
    return scalar && reads(scalar, type) ? ([tensor]) => [elementText(tensor!, scalar === 'U64')(0)] : undefined;
  }
  if (!isShaped(type) || type.kind === 'vector' || !reads(suffix, type.element)) return undefined;
  return function* print([tensor]) {
    yield memrefHeader(tensor!, variant.endsWith('d'));
    if (variant !== 'Shape') {
      yield ' data = \n';
      yield* memrefData(tensor!, suffix === 'Ind');
    }
    yield '\n';
  };
}
