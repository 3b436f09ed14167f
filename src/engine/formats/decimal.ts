// Exact numbers as decimals, without passing through f64.
import { isFiniteExact, toRatio } from './exact';
import type { Exact } from './exact';
import { clamp } from './format';
import type { Format } from './format';
import { exactValueOf } from './neighbours';
import { NEAREST_EVEN, roundExact } from './round';
import { printNumber } from './text';

export interface Decimal {
  readonly text: string;
  /** False if digits were rounded away. */
  readonly isExact: boolean;
}

/** No f64 has more significant digits. */
const ALL_DIGITS = 767;

/** Places the point in d.ddd x 10^exponent, or leaves an exponent where that would take many zeros. */
function layOut(digits: string, exponent: number, plainBelow: number): string {
  if (exponent < -4 || exponent >= plainBelow)
    return `${digits.slice(0, 1)}${digits.length > 1 ? '.' : ''}${digits.slice(1)}e${exponent > 0 ? '+' : ''}${exponent}`;
  if (exponent < 0) return `0.${'0'.repeat(-exponent - 1)}${digits}`;
  const fraction = digits.slice(exponent + 1);
  return digits.slice(0, exponent + 1).padEnd(exponent + 1, '0') + (fraction && `.${fraction}`);
}

/** A number to at most so many significant digits; by default, every digit of any format's value. */
export function toDecimal(x: Exact, significantDigits = ALL_DIGITS): Decimal {
  if (typeof x === 'number' && (x === 0 || !isFiniteExact(x))) return { text: printNumber(x), isExact: true };
  const { numerator, denominator } = toRatio(x);
  const magnitude = numerator < 0n ? -numerator : numerator;
  const scaledBy = (power: number): [bigint, bigint] =>
    power >= 0 ? [magnitude * 10n ** BigInt(power), denominator] : [magnitude, denominator * 10n ** BigInt(-power)];
  const estimate = String(magnitude).length - String(denominator).length;
  const [leading, unit] = scaledBy(-estimate);
  const exponent = leading >= unit ? estimate : estimate - 1;
  const [top, bottom] = scaledBy(significantDigits - 1 - exponent);
  const digits = String((2n * top + bottom) / (2n * bottom));
  const carry = digits.length - significantDigits;
  const plainBelow = clamp(significantDigits, 6, 21);
  const text = layOut(digits.replace(/0+$/, ''), exponent + carry, plainBelow);
  return { text: (numerator < 0n ? '-' : '') + text, isExact: top % bottom === 0n };
}

const marked = ({ text, isExact }: Decimal): string => (isExact ? text : `≈${text}`);

/** Like `toDecimal`, with `≈` before a number that lost digits. */
export function printApproximate(x: Exact, significantDigits: number): string {
  return marked(toDecimal(x, significantDigits));
}

const SHORT_DIGITS = 10;

/** How many significant digits tell any two values of a format apart. */
export function tellingDigits(format: Format): number {
  return Math.ceil((format.kind === 'float' ? format.mantissaBits + 1 : format.bits) * Math.log10(2)) + 1;
}

/** A stored value: in full if that is short, else with enough digits to tell it from its neighbours. */
export function toShortDecimal(format: Format, code: bigint): Decimal {
  const value = exactValueOf(format, code);
  if (format.kind === 'integer') return toDecimal(value);
  const full = toDecimal(value, SHORT_DIGITS);
  return full.isExact ? full : toDecimal(value, Math.max(6, tellingDigits(format)));
}

/** Like `toShortDecimal`, with `≈` before a value that lost digits. */
export function printStored(format: Format, code: bigint): string {
  return marked(toShortDecimal(format, code));
}

/** A format this wide or wider has values that nobody reads in full. */
const LEAST_SHORTENED_BITS = 16;

/** The fewest digits that give the same code again. A narrow format's value, or one of few digits, is given in full. */
export function toShortestDecimal(format: Format, code: bigint): string {
  const value = exactValueOf(format, code);
  const full = toDecimal(value, 6);
  if (format.kind === 'integer' || format.bits < LEAST_SHORTENED_BITS || full.isExact) return toDecimal(value).text;
  for (let digits = 1; digits < tellingDigits(format); digits++) {
    const { text } = toDecimal(value, digits);
    if (roundExact(format, Number(text), NEAREST_EVEN).code === code) return text;
  }
  return toDecimal(value, tellingDigits(format)).text;
}
