// The codes that an input may take, in the order of their values.
import {
  compareExact,
  exactValueOf,
  finiteLimits,
  integerFormat,
  isFiniteExact,
  readTyped,
  toNumber,
} from '../../formats';
import type { Exact, Format } from '../../formats';
import type { Codes } from '../../ir';
import { OptionError } from '../../run';
import type { Bound } from './verdict';

/** So many codes in a row, upward or downward. */
interface Run {
  readonly first: bigint;
  readonly count: bigint;
  readonly step: 1 | -1;
}

const upward = (first: bigint, end: bigint): Run => ({ first, count: end - first, step: 1 });

function runsOf(format: Format): { numbers: Run[]; nans: Run[] } {
  const end = 1n << BigInt(format.bits);
  const sign = format.signed ? end >> 1n : end;
  if (format.kind === 'integer') return { numbers: [upward(sign, end), upward(0n, sign)], nans: [] };
  const top = finiteLimits(format)[1] + (format.specials === 'ieee' ? 1n : 0n);
  const [positive, positiveNans] = [upward(0n, top + 1n), upward(top + 1n, sign)];
  if (!format.signed) return { numbers: [positive], nans: [positiveNans] };
  const taken = format.specials === 'nan-negative-zero' ? 1n : 0n;
  return {
    numbers: [{ first: sign + top, count: top + 1n - taken, step: -1 }, positive],
    nans: [positiveNans, upward(sign, sign + taken), upward(sign + top + 1n, end)],
  };
}

export class Domain {
  readonly count: bigint;
  /** `count`, roughly where it is past 2^53. */
  readonly size: number;
  private readonly runs: readonly Run[];
  /** The same in numbers, which is exact up to 32 bits. */
  private readonly quickRuns: readonly { first: number; count: number; step: number }[];

  private constructor(
    readonly format: Format,
    runs: readonly Run[],
  ) {
    this.runs = runs.filter(({ count }) => count > 0n);
    this.quickRuns = this.runs.map(({ first, count, step }) => ({ first: Number(first), count: Number(count), step }));
    this.count = this.runs.reduce((sum, { count }) => sum + count, 0n);
    this.size = Number(this.count);
  }

  /** Every code, NaNs last. */
  static of(format: Format): Domain {
    const { numbers, nans } = runsOf(format);
    return new Domain(format, [...numbers, ...nans]);
  }

  static below(count: number): Domain {
    return new Domain(integerFormat(32, false), [upward(0n, BigInt(count))]);
  }

  /** A signless integer is read as unsigned where only that makes sense of the bound. */
  static within(declared: Format, isSignless: boolean, { argument, min, max }: Bound): Domain {
    const read = (text: string, open: number): Exact => {
      if (text.trim() === '') return open;
      const typed = readTyped(declared, text);
      if (typed.kind === 'refused') throw new OptionError(`the bound ${text} of ${argument}: ${typed.message}`);
      const value = typed.kind === 'bits' ? exactValueOf(declared, typed.code) : typed.value;
      if (Number.isNaN(value)) throw new OptionError(`NaN cannot be a bound of ${argument}`);
      return value;
    };
    const [low, high] = [read(min, -Infinity), read(max, Infinity)];
    const isUnsigned = isSignless && toNumber(low) >= 0 && isFiniteExact(high) && toNumber(high) > declared.max;
    const format = isUnsigned ? integerFormat(declared.bits, false) : declared;
    const numbers = new Domain(format, runsOf(format).numbers);
    const start = numbers.firstWhere((value) => !isBelow(value, low));
    const end = numbers.firstWhere((value) => isBelow(high, value));
    if (start >= end) throw new OptionError(`no ${declared.name} lies within the bounds of ${argument}`);
    return numbers.slice(start, end);
  }

  private firstWhere(holds: (value: Exact) => boolean): bigint {
    let low = 0n;
    for (let high = this.count; low < high;) {
      const middle = (low + high) >> 1n;
      if (holds(exactValueOf(this.format, this.codeAt(middle)))) high = middle;
      else low = middle + 1n;
    }
    return low;
  }

  private slice(start: bigint, end: bigint): Domain {
    let before = 0n;
    const runs = this.runs.map(({ first, count, step }) => {
      const [from, to] = [start > before ? start - before : 0n, end - before < count ? end - before : count];
      before += count;
      return { first: first + from * BigInt(step), count: to - from, step };
    });
    return new Domain(this.format, runs);
  }

  get isWhole(): boolean {
    return this.count === 1n << BigInt(this.format.bits);
  }

  codeAt(rank: bigint): bigint {
    let rest = rank;
    for (const { first, count, step } of this.runs) {
      if (rest < count) return first + rest * BigInt(step);
      rest -= count;
    }
    throw new RangeError(`no code has the rank ${rank}`);
  }

  /** Negative for a code outside the domain. */
  rankOf(code: number | bigint): number {
    let before = 0;
    for (let i = 0; i < this.runs.length; i++) {
      const { first, count, step } = this.quickRuns[i]!;
      const offset = step * (typeof code === 'bigint' ? Number(code - this.runs[i]!.first) : code - first);
      if (offset >= 0 && offset < count) return before + offset;
      before += count;
    }
    return -1;
  }

  /** Writes the code of a rank below `size`. */
  write(codes: Codes, index: number, rank: number): void {
    if (codes instanceof BigUint64Array) return void (codes[index] = this.codeAt(BigInt(rank) % this.count));
    let rest = rank;
    for (const { first, count, step } of this.quickRuns) {
      if (rest < count) return void (codes[index] = first + rest * step);
      rest -= count;
    }
  }
}

function isBelow(a: Exact, b: Exact): boolean {
  if (isFiniteExact(a) && isFiniteExact(b)) return compareExact(a, b) < 0;
  return (isFiniteExact(a) ? 0 : toNumber(a)) < (isFiniteExact(b) ? 0 : toNumber(b));
}
