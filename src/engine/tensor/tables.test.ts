import { expect, test } from 'vitest';
import { BF16, F16, F32, FLOAT_FORMATS, MX_ELEMENT_FORMATS, NEAREST_EVEN, SATURATING } from '../formats';
import { convertNan, createRandom, decode, findFormat, roundExact, valueTable } from '../formats';
import { POLICIES, probesOf } from '../formats/testing';
import { MXINT8_TYPE, allocateCodes, blockScaledType, floatType } from '../ir';
import { fillBlocks, quantizeByTable } from './blocks';
import { TensorBuilder } from './builder';
import { conversionTable, convertByTable, lookUp } from './conversion-table';
import { valueReader } from './read';
import { undefinedReason } from './tensor';

const NANS = [0x7f800001, 0x7fc00000, 0xffc00000, 0x7fa00000, 0x7f810000, 0x7fffffff, 0xffffffff];
const builder = new TensorBuilder(() => {});
const element = floatType(F32);
const tensorOf = (format, codes) => ({ element, shape: [codes.length], format, codes });
const codesOf = (values) => new Uint32Array(Float32Array.from(values).buffer);
const withNeighbours = (codes) => [...new Set(codes)].flatMap((code) => [code - 1, code, code + 1]);

function exactly(from, to, code, policy) {
  const value = decode(from, code);
  if (Number.isNaN(value) && to.kind === 'float' && to.specials !== 'finite')
    return { code: convertNan(from, to, code) };
  return roundExact(to, value, policy);
}

/** The inputs for which a table differs from the exact core, in its code or its undefined mark. */
function mistakes(from, to, input, policy) {
  const table = conversionTable(from, { element, format: to, policy, signed: true }, Infinity);
  const result = builder.buildAtOnce(tensorOf(from, input), to, (codes) => lookUp(table, input, builder, codes, 0));
  return [...input].filter((given, i) => {
    const { code, undefinedBecause } = exactly(from, to, BigInt(given), policy);
    return BigInt(result.codes[i]) !== code || undefinedReason(result, i) !== undefinedBecause;
  });
}

const BYTE_FORMATS = [
  ...FLOAT_FORMATS.filter(({ bits }) => bits <= 8),
  ...['mxint8', 'i8', 'ui8', 'i4'].map(findFormat),
];

test.each([...BYTE_FORMATS, BF16])('a table from f32 to $name equals the exact core', (to) => {
  const input = Uint32Array.from([...withNeighbours(codesOf(probesOf(to))), ...NANS]);
  const policies = to.kind === 'float' ? POLICIES : [SATURATING];
  expect(policies.flatMap((policy) => mistakes(F32, to, input, policy))).toEqual([]);
});

test.each(FLOAT_FORMATS.filter(({ bits }) => bits <= 16))('tables from $name equal the exact core', (from) => {
  const step = from.bits > 8 ? 29 : 1;
  const input = allocateCodes(from, Math.ceil(2 ** from.bits / step)).map((_, i) => i * step);
  const targets = [F32, F16, findFormat('f4E2M1FN')];
  expect(targets.flatMap((to) => mistakes(from, to, input, NEAREST_EVEN))).toEqual([]);
  expect([...input].filter((code) => !Object.is(valueTable(from)[code], decode(from, BigInt(code))))).toEqual([]);
});

test('a small tensor is not worth a table', () => {
  const conversion = { element, format: findFormat('f8E4M3FN'), policy: NEAREST_EVEN, signed: true };
  expect(convertByTable(builder, tensorOf(F32, new Uint32Array(64)), conversion)).toBeUndefined();
  expect(convertByTable(builder, tensorOf(F32, new Uint32Array(2 ** 16)), conversion).codes).toHaveLength(2 ** 16);
});

/** Blocks at every magnitude, of values on and beside ties, with NaN, infinities, zeros and subnormals among them. */
function awkwardBlocks(format, count) {
  const random = createRandom(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const probes = probesOf(format).filter((x) => Math.abs(x) < 2 * format.max);
  const values = Array.from({ length: count }, (_, i) => pick(probes) * 2 ** (((i >> 5) % 290) - 160));
  const codes = codesOf(values).map((code) => code + pick([0, 0, 1, code % 2 ** 31 > 0 ? -1 : 0]));
  for (let i = 0; i < count; i += 997) codes[i] = pick([...NANS, 0x7f800000, 0xff800000, 0x80000001, 0x7f7fffff]);
  return codes.fill(0x80000000, 64, 96);
}

test.each(MX_ELEMENT_FORMATS)('quantizing to blocks of $name by table equals doing so by element', (format) => {
  const codes = awkwardBlocks(format, (format.kind === 'float' ? 2 ** 15 : 2 ** 19) + 96);
  const blocks = blockScaledType(format.kind === 'float' ? floatType(format) : MXINT8_TYPE);
  const layout = { element: blocks, shape: [codes.length] };
  const halves = Uint16Array.from(codes, (code) => code >>> 16);
  for (const source of [tensorOf(F32, codes), tensorOf(BF16, halves)]) {
    const quick = quantizeByTable(builder, layout, format, source);
    const slow = fillBlocks(builder, layout, format, valueReader(source));
    const differs = (code, i) => code !== slow.codes[i] || undefinedReason(quick, i) !== undefinedReason(slow, i);
    expect(quick.codes.findIndex(differs)).toBe(-1);
    expect(quick.scales).toEqual(slow.scales);
  }
});
