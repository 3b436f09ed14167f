// Single numbers, with formats given by name.
import {
  FLOAT_FORMATS,
  MXINT8,
  ROUNDING_MODES,
  decode as decodeCode,
  findFormat,
  parseDecimal,
  ratio,
  roundExact,
} from '../formats';
import type { Format, Rounded, RoundingMode, RoundingPolicy } from '../formats';
import { OptionError, requireChoice } from '../run';

export { ROUNDING_MODES };
export type { Rounded, RoundingMode };

/** Besides these, `i1` to `i64` and `ui1` to `ui64` are formats. */
export const FORMAT_NAMES: readonly string[] = [...FLOAT_FORMATS, MXINT8].map(({ name }) => name);

function formatNamed(name: string): Format {
  const format = findFormat(name);
  if (!format)
    throw new OptionError(`there is no format ${name}; there are ${FORMAT_NAMES.join(', ')} and integers such as i8`);
  return format;
}

/** Rounds once. A string is a decimal, taken exactly and not through f64. */
export function round(
  format: string,
  value: number | bigint | string,
  { mode = 'to_nearest_even', saturate = false }: Partial<RoundingPolicy> = {},
): Rounded {
  const exact =
    typeof value === 'string' ? parseDecimal(value.trim()) : typeof value === 'bigint' ? ratio(value) : value;
  if (exact === undefined) throw new OptionError(`"${value}" is not a decimal number`);
  return roundExact(formatNamed(format), exact, {
    mode: requireChoice('rounding mode', mode, ROUNDING_MODES),
    saturate,
  });
}

/** The value of a bit pattern. */
export function decode(format: string, code: number | bigint): number {
  const found = formatNamed(format);
  const bits = typeof code === 'bigint' || Number.isSafeInteger(code) ? BigInt(code) : undefined;
  if (bits === undefined || BigInt.asUintN(found.bits, bits) !== bits)
    throw new OptionError(`${code} is not a code of ${format}, which has ${found.bits} bits`);
  return decodeCode(found, bits);
}
