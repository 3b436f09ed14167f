// Integer arithmetic. Each op gives its exact result, of which the low bits are kept.
import { integerFormat } from '../../formats';
import { elementOf, formatOf, resultType } from '../../ir';
import { suggestNonzero } from '../../opdef';
import type { Evaluation, InputSuggestion, OpDefinition } from '../../opdef';
import { Formula } from '../../tensor';
import type { Tensor } from '../../tensor';
import {
  elementwiseLayout,
  exactFlag,
  integerLike,
  overflowChecks,
  overflowFlags,
  overflowGuard,
  sameTypeOp,
} from './shared';
import type { Modifier } from './shared';

type Binary<Result = bigint> = (a: bigint, b: bigint) => Result;

/** Where an op has no defined result: why, and what is stored instead. */
type Objection = (
  a: bigint,
  b: bigint,
  bits: number,
) => { readonly reason: string; readonly stored: bigint } | undefined;

type BinaryFormula = (a: Formula, b: Formula) => Formula;

/** What an op computes, for one pair of elements and for many of up to 32 bits. */
interface Operation {
  readonly apply: Binary;
  /** Its low 32 bits are right. */
  readonly formula: BinaryFormula;
  /** It is right wherever it fits the type, and does not fit elsewhere. By default `formula` is. */
  readonly exactFormula?: BinaryFormula;
}

interface Behaviour {
  readonly signed?: boolean;
  readonly objection?: Objection;
  readonly suggest?: InputSuggestion;
  /** The op takes `overflow<nsw, nuw>`. */
  readonly wraps?: true;
  /** The op takes `exact`, which promises this. */
  readonly losesNothing?: Binary<boolean>;
  /** It is zero where that promise is kept. */
  readonly lostFormula?: BinaryFormula;
  /** rhs counts bits, and so is unsigned however lhs is read. */
  readonly shifts?: true;
  /** The same op on real numbers, for integers that stand for such. */
  readonly real?: (a: number, b: number) => number;
}

const BY_ZERO = 'division by zero; 0 is stored';
const QUOTIENT_OVERFLOWS = 'the lowest integer divided by -1 overflows; the result wraps';

/** It leaves every element that has an objection, or that breaks a promise, to the per-element path. */
function integerFormula(evaluation: Evaluation, operation: Operation, behaviour: Behaviour): Formula | undefined {
  const { formula, exactFormula = formula } = operation;
  const { signed = false, objection, wraps, shifts, lostFormula } = behaviour;
  const { op, operand } = evaluation;
  const { bits } = operand(0).format;
  if (bits > 32) return undefined;
  const read = (asSigned: boolean): [Formula, Formula] => [
    Formula.read(operand(0), asSigned),
    shifts ? Formula.within(Formula.read(operand(1), false), 0, bits - 1) : Formula.read(operand(1), asSigned),
  ];
  const [a, b] = read(signed);
  const checks = wraps ? overflowChecks(evaluation, bits, (asSigned) => exactFormula(...read(asSigned))) : [];
  if (lostFormula && op.attributes.has(exactFlag.name)) checks.push(Formula.within(lostFormula(a, b), 0, 0));
  // A quotient by zero is not finite, and the lowest integer over -1 does not fit.
  const result = objection && !shifts ? Formula.fitting(formula(a, b), integerFormat(bits, signed)) : formula(a, b);
  return Formula.provided(result, ...checks);
}

function integerOp(name: string, summary: string, operation: Operation, behaviour: Behaviour = {}): OpDefinition {
  const { apply } = operation;
  const { signed = false, objection, suggest, wraps, losesNothing, shifts, real } = behaviour;
  const modifiers: Modifier[] = [...(wraps ? [overflowFlags] : []), ...(losesNothing ? [exactFlag] : [])];
  return sameTypeOp({
    name,
    summary,
    operandNames: ['lhs', 'rhs'],
    type: integerLike,
    modifiers,
    suggest,
    sampleType: 'i32',
    traps: objection && !shifts ? [BY_ZERO, QUOTIENT_OVERFLOWS] : undefined,
    onReals: real && {
      evaluate(evaluation) {
        const [lhs, rhs] = evaluation.operands.map((operand) => evaluation.numerics.reals(operand));
        return [evaluation.numerics.fillReals(elementwiseLayout(evaluation), (i) => real(lhs!(i), rhs!(i)))];
      },
    },
    evaluate(evaluation) {
      const { op, numerics } = evaluation;
      const { bits } = evaluation.operand(0).format;
      const lhs = numerics.integers(evaluation.operand(0), signed);
      const rhs = numerics.integers(evaluation.operand(1), signed && !shifts);
      const checkOverflow = wraps && overflowGuard(evaluation, bits);
      const promisesExact = op.attributes.has(exactFlag.name);
      const reread = (x: bigint, asSigned: boolean): bigint =>
        asSigned ? BigInt.asIntN(bits, x) : BigInt.asUintN(bits, x);
      const layout = elementwiseLayout(evaluation);
      const each = (): Tensor =>
        numerics.fillIntegers(layout, (i) => {
          const [a, b] = [lhs(i), rhs(i)];
          const objected = objection?.(a, b, bits);
          if (objected) {
            numerics.markUndefined(objected.reason);
            return objected.stored;
          }
          if (promisesExact && losesNothing?.(a, b) === false)
            numerics.markUndefined('a remainder breaks the promise of exact');
          checkOverflow?.((asSigned) => apply(reread(a, asSigned), shifts ? b : reread(b, asSigned)));
          return apply(a, b);
        });
      return numerics.map({ layout, formula: () => integerFormula(evaluation, operation, behaviour) }, each);
    },
  });
}

const byZero: Objection = (_, b) => (b === 0n ? { reason: BY_ZERO, stored: 0n } : undefined);

const byZeroOrOverflow: Objection = (a, b, bits) =>
  b === -1n && a === -(1n << BigInt(bits - 1)) ? { reason: QUOTIENT_OVERFLOWS, stored: a } : byZero(a, b, bits);

const tooFar: Objection = (a, b, bits) =>
  b < bits
    ? undefined
    : { reason: `a shift must be from 0 to ${bits - 1}; every bit is shifted out`, stored: a < 0n ? -1n : 0n };

const UNSIGNED_DIVISION: Behaviour = { objection: byZero, suggest: suggestNonzero };
const SIGNED_DIVISION: Behaviour = { ...UNSIGNED_DIVISION, signed: true, objection: byZeroOrOverflow };

const SHIFT: Behaviour = {
  shifts: true,
  objection: tooFar,
  suggest: (op) => ({ kind: 'range', min: 0, max: (formatOf(elementOf(resultType(op)))?.bits ?? 1) - 1 }),
};

const quotientFormula =
  (round: (x: Formula) => Formula): BinaryFormula =>
  (a, b) =>
    round(Formula.divide(a, b));
const powerFormula = (exponent: Formula): Formula => Formula.shiftRightUnsigned(Formula.shiftLeft(1, exponent), 0);
const divides: Binary<boolean> = (a, b) => a % b === 0n;

const add: Operation = { apply: (a, b) => a + b, formula: Formula.addLow, exactFormula: Formula.add };
const subtract: Operation = { apply: (a, b) => a - b, formula: Formula.subtract };
const multiply: Operation = { apply: (a, b) => a * b, formula: Formula.multiplyLow, exactFormula: Formula.multiply };
const divide: Operation = { apply: (a, b) => a / b, formula: quotientFormula(Formula.trunc) };
const divideUp: Operation = {
  apply: (a, b) => a / b + (!divides(a, b) && a < 0n === b < 0n ? 1n : 0n),
  formula: quotientFormula(Formula.ceil),
};
const divideDown: Operation = { apply: (a, b) => -divideUp.apply(-a, b), formula: quotientFormula(Formula.floor) };
const remainder: Operation = {
  apply: (a, b) => a % b,
  formula: (a, b) => Formula.subtract(a, Formula.multiply(divide.formula(a, b), b)),
};
const shiftLeft: Operation = {
  apply: (a, b) => a << b,
  formula: Formula.shiftLeft,
  exactFormula: (a, b) => Formula.multiply(a, powerFormula(b)),
};
const shiftRight = (formula: BinaryFormula): Operation => ({ apply: (a, b) => a >> b, formula });
const larger: Operation = { apply: (a, b) => (a > b ? a : b), formula: Formula.max };
const smaller: Operation = { apply: (a, b) => (a < b ? a : b), formula: Formula.min };

const LEAVES_NO_REMAINDER: Behaviour = { losesNothing: divides, lostFormula: remainder.formula };
const SHIFTS_OUT_ZEROS: Behaviour = {
  losesNothing: (a, b) => divides(a, 1n << b),
  lostFormula: (a, b) => Formula.and(a, Formula.addLow(powerFormula(b), -1)),
};

const WRAPPING: Behaviour = { signed: true, wraps: true };

export const INTEGER_OPS: readonly OpDefinition[] = [
  integerOp('addi', 'The sum of two integers. It wraps on overflow.', add, {
    ...WRAPPING,
    real: (a, b) => a + b,
  }),
  integerOp('subi', 'The difference of two integers. It wraps on overflow.', subtract, {
    ...WRAPPING,
    real: (a, b) => a - b,
  }),
  integerOp('muli', 'The product of two integers. It wraps on overflow.', multiply, {
    ...WRAPPING,
    real: (a, b) => a * b,
  }),
  integerOp('divui', 'Unsigned division, rounded down.', divide, { ...UNSIGNED_DIVISION, ...LEAVES_NO_REMAINDER }),
  integerOp('divsi', 'Signed division, rounded toward zero.', divide, { ...SIGNED_DIVISION, ...LEAVES_NO_REMAINDER }),
  integerOp('ceildivui', 'Unsigned division, rounded up.', divideUp, UNSIGNED_DIVISION),
  integerOp('ceildivsi', 'Signed division, rounded toward positive infinity.', divideUp, SIGNED_DIVISION),
  integerOp('floordivsi', 'Signed division, rounded toward negative infinity.', divideDown, SIGNED_DIVISION),
  integerOp('remui', 'The remainder of unsigned division.', remainder, UNSIGNED_DIVISION),
  integerOp('remsi', 'The remainder of signed division. It has the sign of lhs.', remainder, {
    ...SIGNED_DIVISION,
    objection: byZero,
  }),
  integerOp('andi', 'The bits that are set in both integers.', { apply: (a, b) => a & b, formula: Formula.and }),
  integerOp('ori', 'The bits that are set in either integer.', { apply: (a, b) => a | b, formula: Formula.or }),
  integerOp('xori', 'The bits in which two integers differ.', { apply: (a, b) => a ^ b, formula: Formula.xor }),
  integerOp('shli', 'Shifts left by rhs bits, filling with zeros.', shiftLeft, { ...SHIFT, wraps: true }),
  integerOp('shrui', 'Shifts right by rhs bits, filling with zeros.', shiftRight(Formula.shiftRightUnsigned), {
    ...SHIFT,
    ...SHIFTS_OUT_ZEROS,
  }),
  integerOp('shrsi', 'Shifts right by rhs bits, filling with the sign bit.', shiftRight(Formula.shiftRight), {
    ...SHIFT,
    signed: true,
    ...SHIFTS_OUT_ZEROS,
  }),
  integerOp('maxsi', 'The larger of two integers, read as signed.', larger, { signed: true, real: Math.max }),
  integerOp('maxui', 'The larger of two integers, read as unsigned.', larger),
  integerOp('minsi', 'The smaller of two integers, read as signed.', smaller, { signed: true, real: Math.min }),
  integerOp('minui', 'The smaller of two integers, read as unsigned.', smaller),
];
