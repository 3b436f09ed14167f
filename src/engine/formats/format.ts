/** How a float format spends codes on values that are not finite. */
export type Specials =
  /** The top exponent holds the infinities and NaNs. */
  | 'ieee'
  /** No infinity; the code with all exponent and mantissa bits set is NaN. */
  | 'nan-all-ones'
  /** No infinity; the code that would be -0 is NaN. */
  | 'nan-negative-zero'
  /** Every code is a number. */
  | 'finite';

export interface FloatFields {
  readonly name: string;
  readonly signed: boolean;
  readonly exponentBits: number;
  readonly mantissaBits: number;
  readonly bias: number;
  readonly specials: Specials;
  /** False where exponent field 0 is an ordinary binade, so that there is no zero either. */
  readonly hasSubnormals: boolean;
}

export interface FloatFormat extends FloatFields {
  readonly kind: 'float';
  readonly bits: number;
  /** Exponents of the smallest normal and of the largest finite value. */
  readonly minExponent: number;
  readonly maxExponent: number;
  readonly max: number;
  readonly minNormal: number;
  readonly minPositive: number;
  readonly hasNegativeZero: boolean;
}

/** A two's complement or unsigned integer code that stands for code / 2^fractionBits. */
export interface IntegerFormat {
  readonly kind: 'integer';
  readonly name: string;
  readonly bits: number;
  readonly signed: boolean;
  readonly fractionBits: number;
  readonly minCode: bigint;
  readonly maxCode: bigint;
  readonly max: number;
}

export type Format = FloatFormat | IntegerFormat;

/** Whether its values are plain integers, which those of an MX integer format are not. */
export const isWholeFormat = (format: Format | undefined): format is IntegerFormat & { readonly fractionBits: 0 } =>
  format?.kind === 'integer' && format.fractionBits === 0;

const LOWEST_POWER = -1074;
// Doubling is exact, whereas `**` is only as good as the JavaScript engine's pow.
const POWERS_OF_TWO = new Float64Array(1024 - LOWEST_POWER);
for (let i = 0, power = Number.MIN_VALUE; i < POWERS_OF_TWO.length; i++, power *= 2) POWERS_OF_TWO[i] = power;

export function powerOfTwo(exponent: number): number {
  return POWERS_OF_TWO[exponent - LOWEST_POWER] ?? (exponent < 0 ? 0 : Infinity);
}

const scratch = new DataView(new ArrayBuffer(8));

function exponentFieldOf(x: number): number {
  scratch.setFloat64(0, x);
  return (scratch.getUint16(0) >>> 4) & 0x7ff;
}

/** floor(log2(|x|)) of a finite, non-zero number, read from its bits. */
export function exponentOf(x: number): number {
  const field = exponentFieldOf(x);
  return field === 0 ? exponentFieldOf(x * powerOfTwo(64)) - 1023 - 64 : field - 1023;
}

export function isNegative(x: number): boolean {
  return x < 0 || Object.is(x, -0);
}

/** NaN stays NaN. */
export const clamp = (x: number, lowest: number, highest: number): number => Math.min(Math.max(x, lowest), highest);

export function defineFloat(fields: FloatFields): FloatFormat {
  const { signed, exponentBits, mantissaBits, bias, specials, hasSubnormals } = fields;
  const nanTakesTopCode = specials === 'nan-all-ones';
  const topFieldReserved = specials === 'ieee' || (nanTakesTopCode && mantissaBits === 0);
  const maxExponent = powerOfTwo(exponentBits) - (topFieldReserved ? 2 : 1) - bias;
  const stepsBelowTwo = nanTakesTopCode && mantissaBits > 0 ? 2 : 1;
  const minExponent = (hasSubnormals ? 1 : 0) - bias;
  return {
    ...fields,
    kind: 'float',
    bits: Number(signed) + exponentBits + mantissaBits,
    minExponent,
    maxExponent,
    max: (2 - stepsBelowTwo * powerOfTwo(-mantissaBits)) * powerOfTwo(maxExponent),
    minNormal: powerOfTwo(minExponent),
    minPositive: powerOfTwo(hasSubnormals ? minExponent - mantissaBits : minExponent),
    hasNegativeZero: signed && hasSubnormals && specials !== 'nan-negative-zero',
  };
}

export function defineInteger(name: string, bits: number, signed: boolean, fractionBits = 0): IntegerFormat {
  const codeCount = 1n << BigInt(bits);
  const minCode = signed ? -(codeCount >> 1n) : 0n;
  const maxCode = minCode + codeCount - 1n;
  const max = Number(maxCode) * powerOfTwo(-fractionBits);
  return { kind: 'integer', name, bits, signed, fractionBits, minCode, maxCode, max };
}

export function lowestOf(format: Format): number {
  if (format.kind === 'integer') return Number(format.minCode) * powerOfTwo(-format.fractionBits);
  if (format.signed) return -format.max;
  return format.hasSubnormals ? 0 : format.minPositive;
}

/** The distance between the format's neighbouring values around 2^exponent; out of range, that at the nearer end. */
export function spacingAt(format: Format, exponent: number): number {
  if (format.kind === 'integer') return powerOfTwo(-format.fractionBits);
  return powerOfTwo(clamp(exponent, format.minExponent, format.maxExponent) - format.mantissaBits);
}

/** The spacing at a number's magnitude. */
export const gapAt = (format: Format, x: number): number => spacingAt(format, x === 0 ? -Infinity : exponentOf(x));

/** Whether every finite value of `narrow` is one of `wide`, and its infinities too. */
export function holdsAllOf(wide: FloatFormat, narrow: Format): boolean {
  if (wide === narrow) return true;
  const precision = narrow.kind === 'float' ? narrow.mantissaBits + 1 : narrow.bits;
  return (
    wide.specials === 'ieee' &&
    precision <= wide.mantissaBits + 1 &&
    Math.max(narrow.max, -lowestOf(narrow)) <= wide.max &&
    spacingAt(narrow, -Infinity) >= wide.minPositive
  );
}
