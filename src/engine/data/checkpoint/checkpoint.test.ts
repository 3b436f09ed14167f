import { strToU8 } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readExampleFile } from '../../../examples/digits/testing';
import { Comparison, checkpointRows, describeFit, printCsv } from '../../api';
import { compareCheckpoint, decodeTensor, inspectTensor } from '../../api/library';
import { valuesOf } from '../../tensor';
import { fromPlainTensor, memorySource, openDataFile } from '..';
import { ggufOf, safetensorsOf } from './testing';

/** These bytes, and then `rest`. */
const bytes = (length, start, rest = 0) => Uint8Array.from({ length }, (_, i) => start[i] ?? rest);
const f32 = (...values) => Float32Array.from(values);

async function decoded(file, name = 'w') {
  const tensor = await decodeTensor(file, name);
  return { shape: tensor.shape, values: [...valuesOf(fromPlainTensor(tensor))] };
}

async function rowsOf(files, formats) {
  const rows = [];
  for await (const row of compareCheckpoint(files, formats)) rows.push(row);
  return rows;
}

// 0xA7 is 6 and then -1; 0x38 is 1 in E4M3, and 0xC0 is -2.
const GPT_OSS = {
  w_blocks: ['U8', [1, 2, 16], bytes(32, [0xa7], 0x11)],
  w_scales: ['U8', [1, 2], Uint8Array.of(128, 125)],
};
const NVFP4 = ['U8', [1, 16], bytes(16, [0xa7], 0x11)];
const BLOCK_SCALES = ['F8_E4M3', [1, 2], Uint8Array.of(0x38, 0x40)];
const FP8 = ['F8_E4M3', [2, 2], Uint8Array.of(0x38, 0xc0, 0x38, 0xc0)];
const I8 = ['I8', [2, 2], Int8Array.of(1, -2, 1, -2)];

describe('a layout of .safetensors', () => {
  it.each([
    ['gpt-oss', GPT_OSS, [1, 64], [12, -2], 0.125],
    ['gpt-oss, with dots', { 'w.blocks': GPT_OSS.w_blocks, 'w.scales': GPT_OSS.w_scales }, [1, 64], [12, -2], 0.125],
    ['ModelOpt', { w: NVFP4, w_scale: BLOCK_SCALES, w_scale_2: ['F32', [], f32(4)] }, [1, 32], [24, -4], 4],
    [
      'compressed-tensors',
      { w_packed: NVFP4, w_scale: BLOCK_SCALES, w_global_scale: ['F32', [1], f32(4)] },
      [1, 32],
      [1.5, -0.25],
      0.25,
    ],
    ['MXFP8', { w: ['F8_E4M3', [1, 64], bytes(64, [0x38], 0xc0)], w_scale: GPT_OSS.w_scales }, [1, 64], [2, -4], -0.5],
    ['one scale', { w: FP8, w_scale: ['F32', [], f32(3)] }, [2, 2], [3, -6], -6],
    ['a scale for each channel', { w: FP8, w_scale: ['F32', [2, 1], f32(3, 5)] }, [2, 2], [3, -6], -10],
    [
      'zero points',
      { w: I8, w_scale: ['F32', [2], f32(3, 5)], w_zero_point: ['I8', [2], Int8Array.of(1, -1)] },
      [2, 2],
      [0, -9],
      -5,
    ],
  ])('decodes %s', async (_, arrays, shape, start, last) => {
    const { values, ...rest } = await decoded(safetensorsOf(arrays));
    expect([rest.shape, values.slice(0, 2), values.at(-1)]).toEqual([shape, start, last]);
  });

  it('decodes tiles with ragged edges', async () => {
    const file = safetensorsOf({
      w: ['F8_E4M3', [130, 129], bytes(130 * 129, [], 0x38)],
      w_scale_inv: ['F32', [2, 2], f32(1, 2, 3, 4)],
    });
    const { values } = await decoded(file);
    expect(
      [
        [127, 127],
        [127, 128],
        [128, 0],
        [129, 128],
      ].map(([row, column]) => values[129 * row + column]),
    ).toEqual([1, 2, 3, 4]);
  });

  it('gives the codes as before, unless they are to be decoded or ranked', async () => {
    const file = await openDataFile(memorySource(safetensorsOf(GPT_OSS)));
    const formatOf = async (choice) => (await file.read(choice)).tensor.format.name;
    const choices = [{}, { readings: ['decoded'] }, { asNumbers: true }, { asNumbers: true, readings: ['stored'] }];
    expect(await Promise.all(choices.map(formatOf))).toEqual(['ui8', 'f32', 'f32', 'ui8']);
    await expect(file.read({ name: 'w_scales', asNumbers: true })).rejects.toThrow("it holds the scales of 'w_blocks'");
  });

  it('never ranks codes that it does not know', async () => {
    const packed = ['I32', [2, 2], new Int32Array(4)];
    const file = safetensorsOf({ 'a.qweight': packed, w_blocks: GPT_OSS.w_blocks, ids: packed });
    expect((await rowsOf(file)).map(({ figures, problem }) => [figures, /codes/.test(problem)])).toEqual(
      Array(3).fill([[], true]),
    );
    await expect((await openDataFile(memorySource(file))).read({ asNumbers: true })).rejects.toThrow('does not know');
  });

  it('names the tensor whose scales have the wrong shape, or whose bytes are cut off', async () => {
    const wrong = safetensorsOf({ ...GPT_OSS, w_scales: ['U8', [1, 3], new Uint8Array(3)] });
    await expect(decoded(wrong)).rejects.toThrow(
      "'w_scales' has the shape [1, 3], but MXFP4 of shape [1, 64] needs [1, 2]",
    );
    await expect(decoded(safetensorsOf(GPT_OSS).slice(0, -1))).rejects.toThrow("truncated: the tensor 'w_scales'");
  });

  it('pairs codes and scales across shards, and names a missing shard', async () => {
    const index = memorySource(
      strToU8(JSON.stringify({ weight_map: { w_blocks: 'one', w_scales: 'two' } })),
      'model.index.json',
    );
    const [one, two] = Object.entries(GPT_OSS).map(([name, array], i) =>
      memorySource(safetensorsOf({ [name]: array }), ['one', 'two'][i]),
    );
    expect(await rowsOf([index, one, two])).toMatchObject([{ name: 'w', stored: 'MXFP4', storedBits: 4.25 }]);
    expect(await rowsOf([index, one])).toMatchObject([
      { name: 'w', isFault: true, problem: "its shard 'two' is missing" },
    ]);
  });
});

describe('GGUF', () => {
  // 0x4000 is 2 in f16, and 0x3800 is 0.5.
  const q6 = bytes(210, [0x21]);
  [q6[128], q6[192], q6[196], q6[209]] = [0b00_10_00_11, 3, 0xff, 0x40];
  it.each([
    ['F16', 1, 2, Uint16Array.of(0x4000, 0x3800), { 0: 2, 1: 0.5 }],
    ['Q8_0', 8, 32, bytes(34, [0, 0x40, 0xff, 3]), { 0: -2, 1: 6 }],
    ['Q4_0', 2, 32, bytes(18, [0, 0x40, 0xf1]), { 0: -14, 16: 14, 1: -16 }],
    ['Q4_1', 3, 32, bytes(20, [0, 0x40, 0, 0x38, 0xf1]), { 0: 2.5, 16: 30.5, 1: 0.5 }],
    ['MXFP4', 39, 32, bytes(17, [126, 0xa7, 0x08]), { 0: 3, 16: -0.5, 1: 0 }],
    // The scales are 3, 5, and 17 for the fifth block; the minimums 4, 0 and 2.
    [
      'Q4_K',
      12,
      256,
      bytes(144, [0, 0x40, 0, 0x38, 0x43, 5, 0, 0, 4, 0, 0, 0, 0x21, 0, 0, 0], 0x21),
      { 0: 4, 32: 20, 128: 33 },
    ],
    ['Q6_K', 14, 256, q6, { 0: 2 * 3 * 17, 64: 2 * -1 * 2, 1: 2 * 3 * -32 }],
  ])('decodes %s', async (_, type, length, data, expected) => {
    const { values } = await decoded(ggufOf({ first: [0, [1], f32(9)], w: [type, [1, length], data] }));
    expect(Object.fromEntries(Object.keys(expected).map((index) => [index, values[index]]))).toEqual(expected);
  });

  it('names a type that it does not know, and a tensor that is cut off', async () => {
    const file = ggufOf({ a: [13, [256], new Uint8Array(176)], w: [8, [2, 32], new Uint8Array(68)] }).slice(0, -40);
    expect((await rowsOf(file)).map(({ problem }) => problem)).toEqual([
      expect.stringContaining('Q5_K'),
      expect.stringContaining("the tensor 'w' ends"),
    ]);
    await expect(rowsOf(file.slice(0, 60))).rejects.toThrow('header does not end');
  });
});

it('measures a tensor in parts as Compare does whole', async () => {
  const values = Float32Array.from({ length: 4500 * 512 }, (_, i) => Math.sin(i * i) * (1 + (i >> 18)));
  const formats = ['nvfp4', 'fp8-128x128', 'int8-channel'];
  const rows = await rowsOf(safetensorsOf({ '=w': ['F32', [4500, 512], values] }), formats);
  const whole = new Comparison({ tensor: { shape: [4500, 512], format: 'f32', bytes: new Uint8Array(values.buffer) } });
  formats.forEach((format, i) => expect(rows[0].figures[i].qsnr).toBeCloseTo(whole.row(format).qsnr, 8));
  expect(printCsv(checkpointRows(rows, formats))).toContain("\n'=w,4500x512,f32,32,");
});

it('counts codes and remarkable scales', async () => {
  const file = safetensorsOf({
    w_blocks: ['U8', [1, 3, 16], bytes(48, [0xa7], 0x11)],
    w_scales: ['U8', [1, 3], Uint8Array.of(0, 254, 255)],
  });
  const { scales, codes } = await inspectTensor(file, 'w');
  expect(scales).toEqual({ count: 3, nan: 1, zero: 0, smallest: 1, largest: 1 });
  expect(codes.filter(({ count }) => count > 0).map(({ value, count }) => [value, count])).toEqual([
    [-1, 1],
    [0.5, 94],
    [6, 1],
  ]);
});

it.each([
  ['first.weight', 'MXFP4 (OCP floor) gives all 256'],
  ['second.weight', 'largest magnitude ÷ 448 gives all 128'],
  ['third.weight', 'largest magnitude ÷ 127 gives all 1'],
])('finds the rule that made %s of the example', async (name, words) => {
  const { original } = await inspectTensor(
    readExampleFile('digits-quantized.safetensors'),
    name,
    readExampleFile('digits.safetensors'),
  );
  expect(describeFit(original)).toContain(words);
});
