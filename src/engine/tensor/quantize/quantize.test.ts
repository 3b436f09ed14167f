import { expect, it } from 'vitest';
import { Comparison } from '../../api';
import { BF16, F16, F32, valueTable } from '../../formats';
import { tensorOf } from '../../data';
import { valuesOf } from '..';
import { Quantizer, drawSample, findScheme, readBack, sampleOf, schemeId, schemesFor, sizeInBits } from '.';

const tensorFor = (shape, values) => tensorOf(shape, F32, new Uint32Array(Float32Array.from(values).buffer));
const roundTrip = (format, values, shape = [values.length]) => [
  ...valuesOf(readBack(tensorFor(shape, values), findScheme(format))),
];

it.each([
  ['int4-g32', [7, 2.5, -3.6], [7, 2, -4]],
  ['int4-g32-zp', [-3, 12, 4.4], [-3, 12, 4]],
  ['q8_0', [127, 2.5, -0.4], [127, 3, 0]],
  ['q4_0', [-8, 7.6, 2.5], [-8, 7, 3]],
  ['q4_1', [1, 16, 4.5], [1, 16, 5]],
  ['nf4', [2, 0.05, -2], [2, 0, -2]],
  ['custom:i4:block=2:scale=f32', [7, 1.2, 0.875, 0.3], [7, 1, 0.875, 0.25]],
  // The rotation is [14, 0, 0, 0], which i4 holds.
  ['custom:i4:block=4:scale=f32+hadamard', [7, 7, 7, 7], [7, 7, 7, 7]],
])('%s rounds %j', (format, values, expected) => {
  expect(roundTrip(format, values)).toEqual(expected);
});

it('gives each channel its own scale', () => {
  expect(roundTrip('int8-channel', [127, 1.4, 254, 2.8], [2, 2])).toEqual([127, 1, 254, 2]);
});

it.each([
  ['int4-g128', 4 + 16 / 128],
  ['int4-g32-zp', 4 + 20 / 32],
  ['nf4', 4.5],
  ['q4_1', 5],
  ['int8-channel', 8 + 32 / 256],
  ['fp8-128x128', 8 + 32 / 128 ** 2],
])('counts the scales and zero points of %s', (format, bits) => {
  expect(sizeInBits([256, 256], findScheme(format)) / 256 ** 2).toBe(bits);
});

it('computes in the kernel what the definition does, for every row', () => {
  for (const axis of [-1, 0]) {
    const sample = drawSample({ kind: 'normal', center: 0.1, spread: 2 }, 3, [37, 70]);
    for (const scheme of schemesFor({ axis, hadamard: axis === 0, search: axis < 0 })) {
      const [quantizer, expected] = [new Quantizer(sample, scheme), new Float32Array(sample.values.length)];
      for (let block = 0; block < quantizer.blocking.count; block++) {
        quantizer.run(block);
        for (let k = 0; k < quantizer.count; k++) expected[quantizer.places[k]] = quantizer.restored[k];
      }
      const { codes } = readBack(tensorFor(sample.shape, sample.values), scheme);
      expect(codes.join() === new Uint32Array(expected.buffer).join(), schemeId(scheme)).toBe(true);
    }
  }
});

it.each([BF16, F16])('reads $name values and finds the largest, wherever it lies', (format) => {
  const table = valueTable(format);
  for (const length of [1, 7, 8, 19, 4096, 4107]) {
    for (const place of [0, 1, 2, 3, 4, 5, 6, 7, length - 1].filter((at) => at < length)) {
      const codes = Uint16Array.from({ length }, (_, i) => (i === place ? 0xc321 : (i * 37) & 0xbfff));
      const { values, largest } = sampleOf(tensorOf([length], format, codes), new Float32Array(4100));
      expect(largest).toBe(-table[0xc321]);
      expect(values).toEqual(Float32Array.from(codes, (code) => table[code]));
      expect(sampleOf(tensorOf([length], format, codes.with(place, 0xffff))).nonFinite).toBe(1);
    }
  }
});

it('never loses by a scale search', () => {
  const comparison = new Comparison({
    distribution: { kind: 'normal', center: 0, spread: 1 },
    seed: 1,
    shape: [64, 128],
  });
  for (const id of ['mxfp4/floor', 'int4-g32', 'nf4', 'q4_0'])
    expect(comparison.row(`${id}+search`).qsnr, id).toBeGreaterThan(comparison.row(id).qsnr);
});

it.each([
  ['custom:i4:block=0', 'a block holds from 1'],
  ['custom:f4E2M1FN:zero-point', 'needs an integer element'],
  ['custom:i4:size=3', "has no setting 'size'"],
  ['bf16+hadamard', 'no blocks to rotate'],
])('refuses %s', (format, words) => {
  expect(() => findScheme(format)).toThrow(words);
});
