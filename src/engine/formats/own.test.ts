import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  E2M1,
  OWN_FORMAT_LIMITS,
  createEncoder,
  createRounder,
  decode,
  defineFloat,
  encode,
  roundExact,
  whyBadName,
  whyImpossible,
} from '.';
import { POLICIES, magnitudesOf, probesOf } from './testing';

const within = ([min, max]) => fc.integer({ min, max });

const allowedFormats = (exponentBits, mantissaBits) =>
  fc
    .record({
      name: fc.constant('own'),
      signed: fc.boolean(),
      exponentBits: within(exponentBits),
      mantissaBits: within(mantissaBits),
      bias: fc.oneof(within([-3, 8]), within(OWN_FORMAT_LIMITS.bias)),
      specials: fc.constantFrom('ieee', 'nan-all-ones', 'nan-negative-zero', 'finite'),
      hasSubnormals: fc.boolean(),
    })
    .filter((fields) => whyImpossible(fields) === undefined)
    .map(defineFloat);

const forAll = (formats, numRuns, check) =>
  fc.assert(fc.property(formats, fc.constantFrom(...POLICIES), check), { seed: 1, numRuns });

/** The magnitude that a look through the decoded values gives, with one more value imagined past the largest. */
function roundBySearch(format, magnitudes, x, { mode, saturate }) {
  const size = Math.abs(x);
  const place = magnitudes.findLastIndex((magnitude) => magnitude <= size);
  if (place < 0) return magnitudes[0];
  const lower = magnitudes[place];
  const upper = magnitudes[place + 1] ?? lower + 2 ** (Math.floor(Math.log2(lower)) - format.mantissaBits);
  const middle = (lower + upper) / 2;
  const goesUp = {
    to_nearest_even: size > middle || (size === middle && (lower / (upper - lower)) % 2 === 1),
    to_nearest_away: size >= middle,
    upward: x > 0,
    downward: x < 0,
    toward_zero: false,
  }[mode];
  if (!goesUp || size === lower) return lower;
  if (place + 1 < magnitudes.length) return upper;
  if (saturate || format.specials === 'finite') return lower;
  return format.specials === 'ieee' ? Infinity : NaN;
}

test('a narrow format of any allowed shape rounds as a search of its values does', () => {
  forAll(allowedFormats([1, 4], [0, 3]), 500, (format, policy) => {
    const magnitudes = magnitudesOf(format);
    expect([magnitudes.find(Boolean), magnitudes.at(-1)]).toEqual([format.minPositive, format.max]);
    const wrong = probesOf(format)
      .filter(Number.isFinite)
      .filter(
        (x) => !Object.is(Math.abs(roundExact(format, x, policy).value), roundBySearch(format, magnitudes, x, policy)),
      );
    expect(wrong).toEqual([]);
  });
}, 30_000);

test('any allowed format stores the value that it reports, on the fast paths too', () => {
  forAll(allowedFormats(OWN_FORMAT_LIMITS.exponentBits, OWN_FORMAT_LIMITS.mantissaBits), 100, (format, policy) => {
    const [round, encodeFast] = [createRounder(format, policy), createEncoder(format, policy)];
    const wrong = probesOf(format).filter((x) => {
      const { value, code, rule } = roundExact(format, x, policy);
      const agrees = Object.is(decode(format, code), value) && Object.is(round(x), value);
      return !agrees || encodeFast(x) !== Number(code) || (rule === 'exact' && value !== x);
    });
    expect(wrong).toEqual([]);
    expect(decode(format, encode(format, format.max))).toBe(format.max);
  });
}, 30_000);

test.each([
  [{ exponentBits: 0 }, 'exponent bits must be a whole number from 1 to 9'],
  [{ bias: 0.5 }, 'bias must be a whole number'],
  [{ exponentBits: 9, mantissaBits: 23 }, '33 bits'],
  [{ specials: 'ieee', mantissaBits: 0 }, 'NaN from infinity'],
  [{ specials: 'ieee', exponentBits: 1 }, 'none for normal numbers'],
  [{ specials: 'nan-all-ones', exponentBits: 1, mantissaBits: 0 }, 'none for normal numbers'],
  [{ specials: 'nan-negative-zero', signed: false }, 'a sign and a zero'],
  [{ specials: 'nan-negative-zero', hasSubnormals: false }, 'a sign and a zero'],
])('refuses %o', (change, message) => {
  expect(whyImpossible({ ...E2M1, ...change })).toContain(message);
});

test('a name differs from all others in more than letter case', () => {
  for (const name of ['BF16', 'f8e4m3fn', 'i7', 'mxfp4']) expect(whyBadName(name, [])).toContain('built-in');
  expect(whyBadName('Mine', ['mine'])).toContain('already');
  expect(whyBadName('e3m1', ['mine'])).toBeUndefined();
});
