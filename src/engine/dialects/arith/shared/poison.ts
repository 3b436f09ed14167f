// The promises that an op's flags make. An element that breaks one is poison: it keeps its value and is marked undefined.
import { integerFormat } from '../../../formats';
import type { Evaluation, InputSuggestion } from '../../../opdef';
import { Formula } from '../../../tensor';
import { exactFlag, fastmath, flagsOf, nonNegativeFlag, overflowFlags } from './attributes';

type Pass<Element> = (value: Element) => Element;

/** Checks operands and results against `nnan` and `ninf`. Undefined where the op has neither flag. */
export function fastmathGuard({ op, numerics }: Evaluation): Pass<number> | undefined {
  const flags = flagsOf(op, fastmath);
  const [noNan, noInfinity] = [flags.includes('nnan'), flags.includes('ninf')];
  if (!noNan && !noInfinity) return undefined;
  return (value) => {
    if (noNan && Number.isNaN(value)) numerics.markUndefined('a NaN breaks the promise of fastmath<nnan>');
    if (noInfinity && Math.abs(value) === Infinity)
      numerics.markUndefined('an infinity breaks the promise of fastmath<ninf>');
    return value;
  };
}

/** `fastmathGuard` for a formula. */
export function fastmathCheck({ op }: Evaluation): Pass<Formula> {
  const flags = flagsOf(op, fastmath);
  const largest = flags.includes('ninf') ? Number.MAX_VALUE : Infinity;
  return flags.includes('ninf') || flags.includes('nnan') ? (x) => Formula.within(x, -largest, largest) : unguarded;
}

export const unguarded = <Element>(value: Element): Element => value;

/** Checks an operand, read as unsigned, against `nneg`. Undefined where the op lacks the flag. */
export function nonNegativeGuard(evaluation: Evaluation): Pass<bigint> | undefined {
  const { op, numerics, rules } = evaluation;
  if (!rules.nonNegativeFlag || !op.attributes.has(nonNegativeFlag.name)) return undefined;
  const { bits } = evaluation.operand(0).format;
  return (value) => {
    if (BigInt.asIntN(bits, value) < 0n) numerics.markUndefined('a negative operand breaks the promise of nneg');
    return value;
  };
}

/** The result before it wraps, of the operands read as signed or as unsigned. */
type ExactResult = (signed: boolean) => bigint;

/** Checks against `nsw` and `nuw`. Undefined where the op has neither flag. */
export function overflowGuard(
  { op, numerics }: Evaluation,
  bits: number,
): ((exactResult: ExactResult) => void) | undefined {
  const flags = flagsOf(op, overflowFlags);
  const promises = [
    { flag: 'nsw', signed: true, kind: 'a signed', wrap: (x: bigint) => BigInt.asIntN(bits, x) },
    { flag: 'nuw', signed: false, kind: 'an unsigned', wrap: (x: bigint) => BigInt.asUintN(bits, x) },
  ].filter(({ flag }) => flags.includes(flag));
  if (promises.length === 0) return undefined;
  return (exactResult) => {
    for (const { flag, signed, kind, wrap } of promises) {
      const exact = exactResult(signed);
      if (wrap(exact) !== exact)
        numerics.markUndefined(`${kind} overflow breaks the promise of ${flag}; the result wraps`);
    }
  };
}

/** `overflowGuard` for a formula: the checks that the op's flags call for. */
export function overflowChecks({ op }: Evaluation, bits: number, exactResult: (signed: boolean) => Formula): Formula[] {
  return flagsOf(op, overflowFlags)
    .filter((flag) => flag === 'nsw' || flag === 'nuw')
    .map((flag) => Formula.fitting(exactResult(flag === 'nsw'), integerFormat(bits, flag === 'nsw')));
}

/** For the first or the second operand: values that keep the promises of the op's flags, or else what `usual` suggests. */
export function keepingPromises(isSecond: boolean, usual?: InputSuggestion): InputSuggestion {
  return (op, shapeOfOperand) => {
    if (op.attributes.has(exactFlag.name))
      return isSecond ? { kind: 'range', min: 1, max: 3 } : { kind: 'values', values: [24, 120, 48, 0, 96, 72] };
    if (flagsOf(op, overflowFlags).length > 0)
      return isSecond ? { kind: 'range', min: 0, max: 3 } : { kind: 'range', min: 3, max: 15 };
    if (op.attributes.has(nonNegativeFlag.name)) return { kind: 'range', min: 0, max: 100 };
    return usual?.(op, shapeOfOperand);
  };
}
