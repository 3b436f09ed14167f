// Saturating rounding of many doubles at once, driven by a table that is indexed by their exponent field.
import { F64 } from './catalog';
import { lowestOf, powerOfTwo, spacingAt } from './format';
import type { Format } from './format';
import { SATURATING } from './round';
import { createRounder } from './round-fast';

/** Rounds the first `count` values. */
export type ArrayRounder = (count: number) => void;

const EXPONENT_FIELDS = 1 << F64.exponentBits;
const HIGH_WORD = new Uint32Array(Float64Array.of(1).buffer).findIndex(Boolean);

/**
 * Rounds `input` into `output`, to nearest even, within `lowest` and the format's largest value. NaN stays NaN, and a
 * zero may lose its sign.
 */
export function createArrayRounder(
  format: Format,
  input: Float64Array,
  output: Float64Array,
  lowest = lowestOf(format),
): ArrayRounder {
  const { max } = format;
  // Adding a number whose own last bit is worth one step makes the processor round to that step.
  const shifts = Float64Array.from(
    { length: EXPONENT_FIELDS },
    (_, field) => 1.5 * powerOfTwo(F64.mantissaBits) * spacingAt(format, field - F64.bias),
  );
  const hasZero = format.kind === 'integer' || format.hasSubnormals;
  if (format.bits > 32 || !hasZero || shifts.includes(Infinity)) {
    const round = createRounder(format, SATURATING);
    return (count) => {
      for (let i = 0; i < count; i++) output[i] = Number.isNaN(input[i]) ? NaN : round(Math.max(lowest, input[i]!));
    };
  }
  const words = new Int32Array(input.buffer, input.byteOffset, 2 * input.length);
  // Bounds held in a typed array keep the loop's results from being boxed.
  const bounds = Float64Array.of(lowest, max);
  return (count) => roundByShifts(input, words, output, count, shifts, bounds);
}

function roundByShifts(
  input: Float64Array,
  words: Int32Array,
  output: Float64Array,
  count: number,
  shifts: Float64Array,
  bounds: Float64Array,
): void {
  const lowest = bounds[0]!;
  const max = bounds[1]!;
  for (let i = 0; i < count; i++) {
    const shift = shifts[(words[2 * i + HIGH_WORD]! >>> 20) & 0x7ff]!;
    const rounded = input[i]! + shift - shift;
    output[i] = rounded > max ? max : rounded < lowest ? lowest : rounded;
  }
}
