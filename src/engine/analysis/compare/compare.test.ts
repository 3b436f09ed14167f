import { describe, expect, test } from 'vitest';
import { E2M1, F32, SCALE_RULES } from '../../formats';
import { parseNumbers, tensorOf } from '../../data';
import { drawSample, sampleOf, schemeId, schemesFor } from '../../tensor/quantize';
import { comparisonNotes, inspectBlock, inspectPage, inspectRow, measure, uncertainPairs } from '.';
import { sortRows } from './options';

const NORMAL = { kind: 'normal', center: 0, spread: 1 };
const CUSTOM = {
  element: 'f4E2M1FN',
  scale: 'f8E8M0FNU',
  size: 32,
  axis: -1,
  rule: 'floor',
  twoLevel: false,
  rounding: 'to_nearest_even',
  headroom: 1,
  seed: 1,
};

const scheme = (id, options = {}) => schemesFor(options).find((candidate) => schemeId(candidate) === id);
const custom = (changes) => scheme('custom', { custom: { ...CUSTOM, ...changes } });
const sample = (values, shape = [values.length]) =>
  sampleOf(tensorOf(shape, F32, new Uint32Array(Float32Array.from(values).buffer)));

describe('MSE on 2^20 standard normal values is within 2% of independent figures', () => {
  const normal = drawSample(NORMAL, 0, [1024, 1024]);
  const byRule = {
    mxfp4: [1.321e-2, 2.079e-2, 1.251e-2, 1.331e-2, 1.251e-2],
    'mxfp6-e2m3': [8.047e-4, 1.328e-3, 7.961e-4, 8.016e-4, 7.961e-4],
    'mxfp6-e3m2': [2.912e-3, 2.793e-3, 2.792e-3, 2.792e-3, 2.792e-3],
    'mxfp8-e4m3': [8.605e-4, 7.04e-4, 7.618e-4, 7.04e-4, 7.04e-4],
    'mxfp8-e5m2': [2.911e-3, 2.792e-3, 2.792e-3, 2.792e-3, 2.792e-3],
    mxint8: [6.817e-5, 2.727e-4, 6.854e-5, 6.898e-5, 6.854e-5],
  };
  const named = [
    ...Object.entries(byRule).flatMap(([id, figures]) => SCALE_RULES.map((rule, i) => [`${id}/${rule}`, figures[i]])),
    ['nvfp4', 9.041e-3],
    ['nvfp4-4over6', 7.557e-3],
    ['nvfp4-16x16', 12.38e-3],
    ['nvfp4-stochastic', 23.56e-3],
  ];
  const nvfp4 = { scale: 'f8E4M3FN', size: 16, rule: 'nearest', twoLevel: true };
  test.each([
    ...named.map(([id, mse]) => [id, scheme(id), mse]),
    ['stochastic MXFP4', custom({ rounding: 'stochastic' }), 2.518e-2],
    ['stochastic MXFP4 with headroom', custom({ rounding: 'stochastic', headroom: 3 / 4 }), 2.82e-2],
    ['stochastic NVFP4 without headroom', custom({ ...nvfp4, rounding: 'stochastic' }), 1.881e-2],
  ])('%s', (_, row, mse) => {
    expect(Math.abs(measure(normal, row).mse / mse - 1)).toBeLessThan(0.02);
  });
});

test.each([
  ['mxfp4', 5, [0, 4, 1, 4, 0, 4, 0, 4, 0, 4]],
  ['mxfp4', 6, [0, 6, 1, 6, 0, 6, 0, 6, 0, 6]],
  ['mxfp4', 6.5, [0, 6, 1, 6, 0, 6, 1, 6, 0, 6]],
  ['mxfp4', 7, [0, 6, 1, 8, 1, 8, 1, 8, 1, 8]],
  ['mxfp8-e4m3', 150, [-1, 144, 0, 144, -1, 144, -1, 144, -1, 144]],
  ['mxfp8-e4m3', 464, [0, 448, 1, 448, 0, 448, 1, 448, 0, 448]],
  ['mxfp8-e4m3', 480, [0, 448, 1, 480, 0, 448, 1, 480, 1, 480]],
  ['mxfp8-e4m3', 496, [0, 448, 1, 512, 1, 512, 1, 512, 1, 512]],
  ['mxfp8-e5m2', 127.99999, [-9, 112, -8, 128, -8, 128, -8, 128, -8, 128]],
])('%s with the maximum %d gets each rule’s exponent and value', (id, largest, expected) => {
  const found = SCALE_RULES.flatMap((rule) => {
    const { scale, elements } = inspectBlock(sample([largest]), scheme(`${id}/${rule}`), 0);
    return [Math.log2(scale), elements[0].reconstructed];
  });
  expect(found).toEqual(expected);
});

test.each(SCALE_RULES)('special blocks under %s', (rule) => {
  const codes = [0, NaN, Infinity].map((x) => inspectBlock(sample([0, x]), scheme(`mxfp4/${rule}`), 0).scaleCode);
  expect(codes).toEqual(['0x00', '0xFF', '0xFF']);
});

test('figures worked out by hand', () => {
  // In E2M1 without a scale these become 6, 0, 1 and 0.
  const row = measure(sample([8, 0.25, 1, 0]), scheme('f4E2M1FN'));
  expect(row).toMatchObject({ mse: 4.0625 / 4, largestError: 2, clipped: 0.25, flushed: 0.25, bitsPerValue: 4 });
  expect(row.qsnr).toBeCloseTo(10 * Math.log10(65.0625 / 4.0625));
  expect(measure(sample([12, -1, 3]), scheme('f4E2M1FN-scaled'))).toMatchObject({ qsnr: Infinity, clipped: 0 });
});

test('blocks follow the chosen axis, and short ones are reported', () => {
  const data = sample([6, 0.375, 3, 0.1875], [2, 2]);
  const [across, down] = [-1, 0].map((axis) => scheme('mxfp4/floor', { axis }));
  expect(inspectPage(data, down, 0, 2).scales).toEqual([1, 1 / 16]);
  expect([measure(data, down).mse, measure(data, across).mse > 0]).toEqual([0, true]);
  expect(comparisonNotes(data, [measure(data, across)])[0]).toMatch(/padded.*68 bits a value, not 4.25/);
});

test('the worst block is the one with an outlier', () => {
  const values = Array.from({ length: 128 }, (_, i) => (i === 70 ? 1000 : 1));
  const { worstBlock, histogram } = inspectRow(sample(values), scheme('mxfp4/floor'));
  expect(worstBlock).toBe(2);
  expect(histogram.counts.reduce((sum, count) => sum + count)).toBe(128);
});

test('a NaN spoils its block, and the notes say so', () => {
  const data = sample(Array.from({ length: 64 }, (_, i) => (i === 0 ? NaN : 1)));
  const rows = ['mxfp4/floor', 'bf16'].map((id) => measure(data, scheme(id)));
  expect(rows.map(({ lost, mse }) => [lost, mse])).toEqual([
    [31, 0],
    [0, 0],
  ]);
  expect(comparisonNotes(data, rows).join()).toMatch(/1 value is NaN.*31 finite values/);
});

test('no two rows share an id, whatever own formats are called', () => {
  const ownFormats = ['five', 'five-scaled', 'five-scaled-scaled'].map((name) => ({ ...E2M1, name }));
  const ids = schemesFor({ ownFormats }).map(schemeId);
  expect(new Set(ids).size).toBe(ids.length);
});

test('rows that could not be measured are last in any order', () => {
  const rows = ['mxfp4/floor', 'f16', 'i4'].map((id) => measure(sample([Infinity, 0.3]), scheme(id)));
  const orders = [(a, b) => a.bitsPerValue - b.bitsPerValue, (a, b) => b.qsnr - a.qsnr];
  expect(orders.map((order) => sortRows(rows, order).map(({ id }) => id))).toEqual([
    ['i4', 'f16', 'mxfp4/floor'],
    ['f16', 'i4', 'mxfp4/floor'],
  ]);
});

test.each([
  ['mxfp4/floor', '0x8', -0],
  ['nvfp4', '0x8', -0],
  ['f8E4M3FNUZ', '0x00', 0],
  ['i4', '0x0', 0],
])('in %s, a small negative value has the zero that its code has', (id, code, reconstructed) => {
  expect(inspectBlock(sample([-1e-9, 4]), scheme(id), 0).elements[0]).toMatchObject({ code, reconstructed });
});

test('an own format is compared as the built-in one with its fields is', () => {
  const data = drawSample(NORMAL, 3, [512]);
  const options = { ownFormats: [{ ...E2M1, name: 'mine' }], custom: { ...CUSTOM, element: 'mine' } };
  const mse = (id) => measure(data, scheme(id, options)).mse;
  expect([mse('own:mine-scaled'), mse('custom')]).toEqual([mse('f4E2M1FN-scaled'), mse('mxfp4/floor')]);
});

test('stochastic rounding is unbiased, and repeats with its seed', () => {
  const data = sample(Array.from({ length: 4096 }, (_, i) => (i === 0 ? 4 : -2.25)));
  const draw = (seed) => inspectBlock(data, custom({ rounding: 'stochastic', size: 4096, seed }), 0).elements.slice(1);
  expect(draw(1).reduce((sum, { reconstructed }) => sum + reconstructed, 0) / 4095).toBeCloseTo(-2.25, 1);
  expect(draw(1)).toEqual(draw(1));
  expect(draw(1)).not.toEqual(draw(2));
});

test('a small sample cannot rank floor against rceil, and a large one can rank it against even', () => {
  const pairs = (count, rule) =>
    uncertainPairs(['mxfp4/floor', `mxfp4/${rule}`].map((id) => measure(drawSample(NORMAL, 0, [count]), scheme(id))));
  expect([pairs(256, 'rceil').length, pairs(2 ** 16, 'even').length]).toEqual([1, 0]);
});

test('data that no figure could describe is refused', () => {
  const refuse = (text) => () => measure(sampleOf(parseNumbers(text).tensor), scheme('nvfp4'));
  expect(refuse('nan inf')).toThrow(/NaN or infinite/);
  expect(refuse('1e300 3')).toThrow(/limit/);
});
