// Which float formats a user may define.
import { findFormat, FLOAT_FORMATS } from './catalog';
import { defineFloat } from './format';
import type { FloatFields } from './format';
import { OWN_FORMAT_LIMITS } from './limits';

const RANGES = [
  ['exponentBits', 'The number of exponent bits'],
  ['mantissaBits', 'The number of mantissa bits'],
  ['bias', 'The bias'],
] as const;

/** Why these fields make no format, if they do not. */
export function whyImpossible(fields: FloatFields): string | undefined {
  for (const [field, subject] of RANGES) {
    const [value, [min, max]] = [fields[field], OWN_FORMAT_LIMITS[field]];
    if (!Number.isInteger(value) || value < min || value > max)
      return `${subject} must be a whole number from ${min} to ${max}.`;
  }
  const { bits, specials, signed, hasSubnormals, mantissaBits, minExponent, maxExponent } = defineFloat(fields);
  if (bits > OWN_FORMAT_LIMITS.bits) return `That makes ${bits} bits; the limit is ${OWN_FORMAT_LIMITS.bits}.`;
  if (specials === 'ieee' && mantissaBits === 0) return 'Telling NaN from infinity takes at least one mantissa bit.';
  if (specials === 'nan-negative-zero' && !(signed && hasSubnormals))
    return 'NaN can take the place of -0 only in a format with a sign and a zero.';
  if (maxExponent < minExponent)
    return 'Zero and the special values take both exponents, leaving none for normal numbers. Add an exponent bit.';
  return undefined;
}

/** Why a format cannot have this name beside the user's others, if it cannot. */
export function whyBadName(name: string, otherNames: readonly string[]): string | undefined {
  if (name === '') return 'Give the format a name.';
  if (name.length > OWN_FORMAT_LIMITS.nameLength)
    return `A name has at most ${OWN_FORMAT_LIMITS.nameLength} characters.`;
  const lower = name.toLowerCase();
  const isSame = (other: string): boolean => other.toLowerCase() === lower;
  if (findFormat(lower) || FLOAT_FORMATS.some((format) => isSame(format.name)) || /^(mx|nv)fp\d$/.test(lower))
    return `${name} is the name of a built-in format.`;
  return otherNames.some(isSame) ? `You already have a format named ${name}.` : undefined;
}
