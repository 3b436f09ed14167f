import { bitLength, decode, isNegative, parseDecimal, roundExact, toRatio } from '../formats';
import type { FloatFormat } from '../formats';

/** digits x 10^power, with no trailing zero among the digits. */
interface Decimal {
  readonly digits: string;
  readonly power: number;
}

/** APFloat's estimate of log10(2), which decides how many digits it keeps. */
const [DIGITS, PER_BITS] = [59, 196];
const SHORT_DIGITS = 6;
const MOST_PADDING_ZEROS = 3;

function trimmed(whole: bigint, power: number): Decimal {
  const all = whole.toString();
  const digits = all.replace(/0+$/, '');
  return { digits, power: power + all.length - digits.length };
}

/** A positive value in at most `precision` digits. APFloat cuts off most spare digits before it rounds, so we must too. */
function toDecimal(magnitude: number, precision: number): Decimal {
  const { numerator, denominator } = toRatio(magnitude);
  const twosToCancel = Math.min(bitLength(numerator & -numerator), bitLength(denominator)) - 1;
  const places = bitLength(denominator) - 1 - twosToCancel;
  const whole = (numerator >> BigInt(twosToCancel)) * 5n ** BigInt(places);
  const spareBits = Math.max(0, bitLength(whole) - Math.ceil((precision * PER_BITS) / DIGITS));
  const cut = Math.floor((spareBits * DIGITS) / PER_BITS);
  const { digits, power } = trimmed(whole / 10n ** BigInt(cut), cut - places);
  if (digits.length <= precision) return { digits, power };
  const rounded = BigInt(digits.slice(0, precision)) + (digits[precision]! >= '5' ? 1n : 0n);
  return trimmed(rounded, power + digits.length - precision);
}

function scientific(
  { digits, power }: Decimal,
  letter: string,
  fractionDigits: number,
  exponentDigits: number,
): string {
  const exponent = power + digits.length - 1;
  const size = String(Math.abs(exponent)).padStart(exponentDigits, '0');
  return `${digits[0]}.${digits.slice(1).padEnd(fractionDigits, '0')}${letter}${exponent < 0 ? '-' : '+'}${size}`;
}

/** With enough digits to tell any two values apart. Undefined for a plain whole number, which would lack its dot. */
function longForm(format: FloatFormat, magnitude: number): string | undefined {
  const precision = 2 + Math.floor(((format.mantissaBits + 1) * DIGITS) / PER_BITS);
  const decimal = toDecimal(magnitude, precision);
  const { digits, power } = decimal;
  const wholeDigits = digits.length + power;
  if (power >= 0 ? power > MOST_PADDING_ZEROS || wholeDigits > precision : -wholeDigits >= MOST_PADDING_ZEROS) {
    return scientific(decimal, 'E', 1, 1);
  }
  if (power >= 0) return undefined;
  return wholeDigits > 0
    ? `${digits.slice(0, power)}.${digits.slice(power)}`
    : `0.${'0'.repeat(-wholeDigits)}${digits}`;
}

/** A float as MLIR prints it in attributes: in six digits if they give it back, else in more, else as its bits. */
export function printFloatLiteral(format: FloatFormat, code: bigint): string {
  const value = decode(format, code);
  const bits = `0x${code.toString(16).toUpperCase()}`;
  if (!Number.isFinite(value)) return bits;
  const [sign, magnitude] = [isNegative(value) ? '-' : '', Math.abs(value)];
  const decimal = magnitude === 0 ? { digits: '0', power: 0 } : toDecimal(magnitude, SHORT_DIGITS);
  const short = scientific(decimal, 'e', SHORT_DIGITS, 2);
  const text = roundExact(format, parseDecimal(short)!).value === magnitude ? short : longForm(format, magnitude);
  return text === undefined ? bits : sign + text;
}
