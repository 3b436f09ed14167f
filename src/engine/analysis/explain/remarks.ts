// Words for what happens inside an op and leaves no rounding step behind.
import {
  addExact,
  compareExact,
  createScaleReader,
  integerFormat,
  integerOfCode,
  isFiniteExact,
  printApproximate,
  ratio,
  toNumber,
} from '../../formats';
import type { Exact } from '../../formats';
import { boolAttribute, enumAttribute, integerAttribute } from '../../ir';
import type { Evaluation } from '../../opdef';
import { requireFormat } from '../../tensor';
import type { OperandUse } from './operands';

type Remark = (evaluation: Evaluation, operands: readonly OperandUse[], code: bigint) => string | undefined;

const print = (x: Exact): string => printApproximate(x, 9);
const firstValue = (operand: OperandUse | undefined): Exact => operand?.listed[0]?.value ?? NaN;

const scaleAsRead: Remark = ({ semantics: { scaleReading } }, [, scale]) => {
  const written = toNumber(firstValue(scale));
  const read = createScaleReader(scaleReading)(written);
  return `Under the ${scaleReading} reading, the scale ${print(written)} ${Object.is(read, written) ? 'is used as it is' : `acts as ${print(read)}`}.`;
};

function relation(a: Exact, b: Exact): string {
  if (Number.isNaN(a) || Number.isNaN(b)) return 'NaN is neither below, above nor equal to anything';
  const order = isFiniteExact(a) && isFiniteExact(b) ? compareExact(a, b) : toNumber(a) - toNumber(b) || 0;
  return `${print(a)} ${order < 0 ? 'is below' : order > 0 ? 'is above' : 'equals'} ${print(b)}`;
}

/** In `arith.cmpi`'s numbering, the predicates from this one on read their operands as unsigned. */
const FIRST_UNSIGNED_PREDICATE = 6;

const comparison: Remark = ({ op, operands: [tensor] }, operands, code) => {
  const isUnsigned = op.name === 'arith.cmpi' && integerAttribute(op, 'predicate') >= FIRST_UNSIGNED_PREDICATE;
  const [a, b] = operands.map((operand): Exact => {
    if (op.name !== 'arith.cmpi') return firstValue(operand);
    return ratio(integerOfCode(integerFormat(tensor!.format.bits, !isUnsigned), operand.listed[0]!.code));
  });
  return `${isUnsigned ? 'Read as unsigned, ' : ''}${relation(a!, b!)}, so the comparison is ${code === 0n ? 'false' : 'true'}.`;
};

const rescaling: Remark = ({ op, operands: tensors, result }, operands, code) => {
  const [unsignedIn, unsignedOut] = [boolAttribute(op, 'input_unsigned'), boolAttribute(op, 'output_unsigned')];
  const [x, multiplier, shift, zeroIn, zeroOut] = [unsignedIn, false, false, unsignedIn, unsignedOut].map(
    (isUnsigned, position) =>
      integerOfCode(integerFormat(tensors[position]!.format.bits, !isUnsigned), operands[position]!.listed[0]!.code),
  ) as [bigint, bigint, bigint, bigint, bigint];
  if (shift < 0n) return undefined;
  const output = integerFormat(requireFormat(result([]).element).bits, !unsignedOut);
  const exact = addExact(ratio((x - zeroIn) * multiplier, 1n << shift), Number(zeroOut));
  const isClamped = toNumber(exact) > output.max || toNumber(exact) < Number(output.minCode);
  const rounding =
    enumAttribute(op, 'rounding_mode') === 'DOUBLE_ROUND' && shift > 31n
      ? 'Rounded twice, as DOUBLE_ROUND asks,'
      : 'Rounded to nearest, with ties upward,';
  const bracketed = (integer: bigint): string => (integer < 0n ? `(${integer})` : `${integer}`);
  return `(${x} − ${bracketed(zeroIn)}) × ${multiplier} / 2^${shift} + ${bracketed(zeroOut)} is ${print(exact)}. ${isClamped ? `Clamped to ${output.name},` : rounding} that is ${integerOfCode(output, code)}.`;
};

const REMARKS: Readonly<Record<string, Remark>> = {
  'arith.scaling_extf': scaleAsRead,
  'arith.scaling_truncf': scaleAsRead,
  'arith.cmpf': comparison,
  'arith.cmpi': comparison,
  'tosa.equal': comparison,
  'tosa.greater': comparison,
  'tosa.greater_equal': comparison,
  'tosa.rescale': rescaling,
};

export const remarkOn: Remark = (evaluation, operands, code) =>
  REMARKS[evaluation.op.name]?.(evaluation, operands, code);
