// Numbers and bit patterns as people type them.
import { bitLength, divideExact, multiplyExact, negateExact, parseDecimal, timesPowerOfTwo } from './exact';
import type { Exact } from './exact';
import type { Format } from './format';
import { TYPED_LENGTH } from './limits';

type Typed =
  | { readonly kind: 'number'; readonly value: Exact }
  | { readonly kind: 'bits'; readonly code: bigint }
  | { readonly kind: 'refused'; readonly message: string };

const LARGEST_EXPONENT = 2000;

const refuse = (message: string): Typed => ({ kind: 'refused', message });

/** Digits with a point, in base 2 or 16, times a power of two. */
function positional(prefix: '0b' | '0x', whole: string, fraction: string, power: string): Exact | undefined {
  if (whole + fraction === '') return undefined;
  const numerator = BigInt(prefix + whole + fraction);
  const exponent = Number(power) - fraction.length * (prefix === '0x' ? 4 : 1);
  return numerator === 0n ? 0 : timesPowerOfTwo({ numerator, denominator: 1n }, exponent);
}

function readMagnitude(text: string): Exact | undefined {
  if (/^(inf|infinity|∞)$/.test(text)) return Infinity;
  if (text === 'nan') return NaN;
  const [, power] = /^2\^\(?([+-]?\d+)\)?$/.exec(text) ?? [];
  if (power !== undefined) return positional('0b', '1', '', power);
  const hex = /^0x([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+)f?)?$/.exec(text);
  if (hex) return positional('0x', hex[1] ?? '', hex[2] ?? '', hex[3] ?? '0');
  const binary = /^0b([01]*)(?:\.([01]*))?(?:p([+-]?\d+))?$/.exec(text) ?? /^([01]*)\.([01]*)b$/.exec(text);
  if (binary) return positional('0b', binary[1] ?? '', binary[2] ?? '', binary[3] ?? '0');
  return /^[\d.]/.test(text) ? parseDecimal(text.replace(/f$/, '')) : undefined;
}

function readSigned(text: string): Exact | undefined {
  const magnitude = readMagnitude(text.replace(/^[+-]/, ''));
  return magnitude !== undefined && text.startsWith('-') ? negateExact(magnitude) : magnitude;
}

function readNumber(text: string): Typed {
  if (text.includes(',')) return refuse('A comma could mean two things. Write 1.5 with a point, and 1000 without one.');
  if (text === '-nan') return refuse('NaN has no negative. Type nan, then set the sign bit.');
  const withoutHexDigits = text.replace(/0x[\da-f.]*/g, '');
  if ([...withoutHexDigits.matchAll(/[ep^]\(?[+-]?(\d+)/g)].some(([, power]) => Number(power) > LARGEST_EXPONENT))
    return refuse(`Exponents run from -${LARGEST_EXPONENT} to ${LARGEST_EXPONENT}.`);
  const [, first = '', operator, second = '1'] = /^([^*/]*?)(?: ?([*/]) ?([^*/]*))?$/.exec(text) ?? [];
  const [left, right] = [readSigned(first), readSigned(second)];
  if (left === undefined || right === undefined)
    return refuse('That is not a number. Try 0.1, -3e-5, 1/3, 2^-7, inf, or bits after 0x or 0b.');
  if (operator !== '/') return { kind: 'number', value: multiplyExact(left, right) };
  if (right === 0) return refuse('A fraction cannot have 0 below the line. Type inf or nan for those values.');
  return { kind: 'number', value: divideExact(left, right) };
}

function readBits(format: Format, text: string): Typed {
  if (/^[+-]/.test(text)) return refuse('A bit pattern takes no sign. For a value, add an exponent, as in -0x1p4.');
  if (!/^(0x[\da-f]+|0b[01]+)$/.test(text))
    return refuse(text.startsWith('0x') ? 'After 0x come the digits 0 to 9 and A to F.' : 'After 0b come 0s and 1s.');
  const code = BigInt(text);
  const needed = bitLength(code);
  if (needed > format.bits) return refuse(`That pattern takes ${needed} bits, and ${format.name} has ${format.bits}.`);
  return { kind: 'bits', code };
}

/** Whole numbers after 0x or 0b are bit patterns of the format; all else is an exact number, not yet rounded. */
export function readTyped(format: Format, typed: string): Typed {
  if (typed.length > TYPED_LENGTH) return refuse(`A number can have at most ${TYPED_LENGTH} characters.`);
  const text = typed
    .toLowerCase()
    .replaceAll('−', '-')
    .replaceAll('**', '^')
    .replaceAll('×', '*')
    .replace(/[_'≈]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  if (text === '') return refuse('Type a number, or bits after 0x or 0b.');
  const joined = text.replaceAll(' ', '');
  if (/^[+-]?0[xb][^.p*/]*$/.test(joined)) return readBits(format, joined);
  const isFieldByField = /^[01]+( [01]+)+$/.test(text);
  if (!isFieldByField) return readNumber(text);
  return joined.length === format.bits
    ? readBits(format, `0b${joined}`)
    : refuse(`Those are ${joined.length} bits, and ${format.name} has ${format.bits}.`);
}
