// Integer arithmetic. Each op gives its exact result, of which the low bits are kept.
import { elementOf, formatOf, resultType } from '../../ir';
import { suggestNonzero } from '../../opdef';
import type { InputSuggestion, OpDefinition } from '../../opdef';
import { elementwiseLayout, exactFlag, integerLike, overflowFlags, overflowGuard, sameTypeOp } from './shared';
import type { Modifier } from './shared';

type Binary<Result = bigint> = (a: bigint, b: bigint) => Result;

/** Where an op has no defined result: why, and what is stored instead. */
type Objection = (
  a: bigint,
  b: bigint,
  bits: number,
) => { readonly reason: string; readonly stored: bigint } | undefined;

interface Behaviour {
  readonly signed?: boolean;
  readonly objection?: Objection;
  readonly suggest?: InputSuggestion;
  /** The op takes `overflow<nsw, nuw>`. */
  readonly wraps?: true;
  /** The op takes `exact`, which promises this. */
  readonly losesNothing?: Binary<boolean>;
  /** rhs counts bits, and so is unsigned however lhs is read. */
  readonly shifts?: true;
  /** The same op on real numbers, for integers that stand for such. */
  readonly real?: (a: number, b: number) => number;
}

function integerOp(name: string, summary: string, apply: Binary, behaviour: Behaviour = {}): OpDefinition {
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
      return numerics.fillIntegers(elementwiseLayout(evaluation), (i) => {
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
    },
  });
}

const byZero: Objection = (_, b) => (b === 0n ? { reason: 'division by zero; 0 is stored', stored: 0n } : undefined);

const byZeroOrOverflow: Objection = (a, b, bits) =>
  b === -1n && a === -(1n << BigInt(bits - 1))
    ? { reason: 'the lowest integer divided by -1 overflows; the result wraps', stored: a }
    : byZero(a, b, bits);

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

const divide: Binary = (a, b) => a / b;
const remainder: Binary = (a, b) => a % b;
const divides: Binary<boolean> = (a, b) => a % b === 0n;
const divideUp: Binary = (a, b) => a / b + (!divides(a, b) && a < 0n === b < 0n ? 1n : 0n);
const divideDown: Binary = (a, b) => -divideUp(-a, b);
const shiftRight: Binary = (a, b) => a >> b;
const shiftsOutZeros: Binary<boolean> = (a, b) => divides(a, 1n << b);
const larger: Binary = (a, b) => (a > b ? a : b);
const smaller: Binary = (a, b) => (a < b ? a : b);

const WRAPPING: Behaviour = { signed: true, wraps: true };

export const INTEGER_OPS: readonly OpDefinition[] = [
  integerOp('addi', 'The sum of two integers. It wraps on overflow.', (a, b) => a + b, {
    ...WRAPPING,
    real: (a, b) => a + b,
  }),
  integerOp('subi', 'The difference of two integers. It wraps on overflow.', (a, b) => a - b, {
    ...WRAPPING,
    real: (a, b) => a - b,
  }),
  integerOp('muli', 'The product of two integers. It wraps on overflow.', (a, b) => a * b, {
    ...WRAPPING,
    real: (a, b) => a * b,
  }),
  integerOp('divui', 'Unsigned division, rounded down.', divide, { ...UNSIGNED_DIVISION, losesNothing: divides }),
  integerOp('divsi', 'Signed division, rounded toward zero.', divide, { ...SIGNED_DIVISION, losesNothing: divides }),
  integerOp('ceildivui', 'Unsigned division, rounded up.', divideUp, UNSIGNED_DIVISION),
  integerOp('ceildivsi', 'Signed division, rounded toward positive infinity.', divideUp, SIGNED_DIVISION),
  integerOp('floordivsi', 'Signed division, rounded toward negative infinity.', divideDown, SIGNED_DIVISION),
  integerOp('remui', 'The remainder of unsigned division.', remainder, UNSIGNED_DIVISION),
  integerOp('remsi', 'The remainder of signed division. It has the sign of lhs.', remainder, {
    ...SIGNED_DIVISION,
    objection: byZero,
  }),
  integerOp('andi', 'The bits that are set in both integers.', (a, b) => a & b),
  integerOp('ori', 'The bits that are set in either integer.', (a, b) => a | b),
  integerOp('xori', 'The bits in which two integers differ.', (a, b) => a ^ b),
  integerOp('shli', 'Shifts left by rhs bits, filling with zeros.', (a, b) => a << b, { ...SHIFT, wraps: true }),
  integerOp('shrui', 'Shifts right by rhs bits, filling with zeros.', shiftRight, {
    ...SHIFT,
    losesNothing: shiftsOutZeros,
  }),
  integerOp('shrsi', 'Shifts right by rhs bits, filling with the sign bit.', shiftRight, {
    ...SHIFT,
    signed: true,
    losesNothing: shiftsOutZeros,
  }),
  integerOp('maxsi', 'The larger of two integers, read as signed.', larger, { signed: true, real: Math.max }),
  integerOp('maxui', 'The larger of two integers, read as unsigned.', larger),
  integerOp('minsi', 'The smaller of two integers, read as signed.', smaller, { signed: true, real: Math.min }),
  integerOp('minui', 'The smaller of two integers, read as unsigned.', smaller),
];
