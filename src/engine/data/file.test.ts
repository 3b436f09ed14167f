import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { E2M1, F64, createRandom, integerFormat } from '../formats';
import { valuesOf } from '../tensor';
import { memorySource, openDataFile, tensorOf, writeCsv, writeNpy } from '.';

const join = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]));
const bytesOf = (array) => new Uint8Array(array.buffer);

function npy(descr, shape, data, order = 'False') {
  const header = `{'descr': '${descr}', 'fortran_order': ${order}, 'shape': (${shape}), }\n`;
  return join(strToU8('\x93NUMPY', true), [1, 0, header.length, 0], strToU8(header), data);
}

function safetensors(header, data = [], lead = '') {
  const json = strToU8(lead + JSON.stringify(header));
  return join(bytesOf(BigUint64Array.of(BigInt(json.length))), json, data);
}

async function read(bytes, choice?) {
  const { tensor } = await (await openDataFile(memorySource(bytes))).read(choice);
  return [tensor.format.name, tensor.shape, [...valuesOf(tensor)]];
}

const SIX = npy('<f4', '2, 3', bytesOf(Float32Array.of(1, 2, 3, 4, 5, 6)));
const ARCHIVE = zipSync({ 'a.npy': SIX, 'b.npy': [npy('|i1', '1,', [255]), { level: 0 }], 'c.npy': npy('|O', '', []) });
const CHECKPOINT = safetensors(
  {
    __metadata__: { format: 'pt' },
    half: { dtype: 'BF16', shape: [1], data_offsets: [0, 2] },
    eight: { dtype: 'F8_E4M3', shape: [1], data_offsets: [2, 3] },
    four: { dtype: 'F4', shape: [2], data_offsets: [3, 4] },
    bytes: { dtype: 'U8', shape: [1, 1], data_offsets: [3, 4] },
  },
  [0xc0, 0x3f, 0x7e, 0xf1],
);

describe('reading', () => {
  test.each([
    ['f32', SIX, {}, ['f32', [2, 3], [1, 2, 3, 4, 5, 6]]],
    ['big-endian', npy('>f2', '2,', [0x3c, 0, 0xc1, 0]), {}, ['f16', [2], [1, -2.5]]],
    ['Fortran order', npy('|u1', '2, 3', [1, 4, 2, 5, 3, 6], 'True'), {}, ['ui8', [2, 3], [1, 2, 3, 4, 5, 6]]],
    ['a scalar', npy('<f8', '', bytesOf(Float64Array.of(0.1))), {}, ['f64', [], [0.1]]],
    ['bf16', npy('<V2', '1,', [0xc0, 0x3f]), {}, ['bf16', [1], [1.5]]],
    ['f8E5M2', npy('<f1', '1,', [0x7b]), {}, ['f8E5M2', [1], [57344]]],
    ['untyped bytes', npy('<V1', '1,', [0x7e]), { type: 'float8_e4m3fn' }, ['f8E4M3FN', [1], [448]]],
    ['no header', Uint8Array.of(0, 0x3c, 0, 0x40), { type: 'f16' }, ['f16', [2], [1, 2]]],
    ['a deflated member', ARCHIVE, {}, ['f32', [2, 3], [1, 2, 3, 4, 5, 6]]],
    ['a stored member', ARCHIVE, { name: 'b' }, ['i8', [1], [-1]]],
    ['safetensors bf16', CHECKPOINT, {}, ['bf16', [1], [1.5]]],
    ['safetensors fp8', CHECKPOINT, { name: 'eight' }, ['f8E4M3FN', [1], [448]]],
    ['safetensors fp4', CHECKPOINT, { name: 'four' }, ['f4E2M1FN', [2], [0.5, -6]]],
    ['bytes as packed fp4', CHECKPOINT, { name: 'bytes', type: 'f4E2M1FNx2' }, ['f4E2M1FN', [1, 2], [0.5, -6]]],
    ['decimals, rounded', strToU8('5 0.3'), { type: 'f4E2M1FN' }, ['f4E2M1FN', [2], [4, 0.5]]],
    ['hex as codes', strToU8('0x7E'), { type: 'f8E4M3FN' }, ['f8E4M3FN', [1], [448]]],
  ])('%s', async (_, bytes, choice, expected) => {
    expect(await read(bytes, choice)).toEqual(expected);
  });

  test('a member is read without the others, and checked against its checksum', async () => {
    const archive = zipSync(
      { 'a.npy': SIX, 'b.npy': npy('|u1', '9000,', new Uint8Array(9000)), 'c.npy': SIX },
      { level: 0 },
    );
    archive[5000] ^= 1;
    await expect(read(archive, { name: 'b' })).rejects.toThrow(/'b'.*checksum/);
    const source = memorySource(archive);
    const offsets = [];
    const file = await openDataFile({
      ...source,
      read: (offset, length) => (offsets.push(offset), source.read(offset, length)),
    });
    const opening = offsets.filter((offset) => offset > 0 && offset < 9000);
    offsets.length = 0;
    await file.read({ name: 'c' });
    expect([opening, offsets.filter((offset) => offset < 9000)]).toEqual([[], []]);
  });

  test('what follows the array of an .npy is named', async () => {
    const notes = async (bytes) => (await (await openDataFile(memorySource(bytes))).read()).notes.join();
    const two = join(SIX, npy('|i1', '1,', [7]));
    expect(await notes(two)).toContain("holds 'arr_0', 'arr_1'");
    expect(await read(two, { name: 'arr_1' })).toEqual(['i8', [1], [7]]);
    expect(await notes(join(SIX, [1, 2, 3]))).toContain('3 more bytes');
  });

  test('a safetensors header may begin with a space', async () => {
    const file = safetensors({ w: { dtype: 'I8', shape: [1], data_offsets: [0, 1] } }, [7], ' ');
    expect(await read(file)).toEqual(['i8', [1], [7]]);
  });

  test('a member that takes many steps to inflate, twice', async () => {
    const values = Float64Array.from({ length: 50_000 }, createRandom(1));
    const archive = zipSync({ 'x.npy': npy('<f8', '50000,', bytesOf(values)) });
    const file = await openDataFile(memorySource(archive));
    for (const { tensor } of [await file.read(), await file.read()]) expect(valuesOf(tensor)).toEqual(values);
  });

  test.each([
    [npy('<V1', '1,', [1]), {}, /untyped 1-byte values.*f8E4M3FN/],
    [npy('<V1', '1,', [0x21]), { type: 'f4E2M1FN' }, /0x21.*f4E2M1FNx2/],
    [npy('|O', '1,', [1]), {}, /pickled/],
    [npy('<c8', '0,', []), {}, /complex/],
    [SIX, { type: 'bf16' }, /is f32, so it cannot be read as bf16/],
    [SIX.subarray(0, -1), {}, /truncated/],
    [CHECKPOINT.subarray(0, -1), {}, /truncated/],
    [ARCHIVE.subarray(0, -30), {}, /truncated/],
    [ARCHIVE, { name: 'c' }, /pickled/],
    [ARCHIVE, { name: 'd' }, /holds 'a', 'b', 'c'/],
    [zipSync({ 'model/data.pkl': Uint8Array.of(1) }), {}, /pickled PyTorch/],
    [Uint8Array.of(0x80, 4, 0x95, 0x2e), {}, /pickle/],
    [Uint8Array.of(0xff, 0xfe, 0x31, 0), {}, /UTF-16/],
    [strToU8('\x1c\0\0\0TFL3'), {}, /TensorFlow Lite/],
    [new Uint8Array(), {}, /empty/],
  ])('refusal %#', async (bytes, choice, cause) => {
    await expect(read(bytes, choice)).rejects.toThrow(cause);
  });
});

describe('a checkpoint of 8 GB', () => {
  const size = 2 ** 33;
  const head = safetensors({
    huge: { dtype: 'F8_E5M2', shape: [2 ** 20, 2 ** 13], data_offsets: [0, size] },
    small: { dtype: 'F16', shape: [4], data_offsets: [size, size + 8] },
  });
  async function open() {
    const counted = { bytes: 0 };
    const file = await openDataFile({
      size: head.length + size + 8,
      async read(offset, length) {
        counted.bytes += length;
        const bytes = new Uint8Array(length);
        if (offset < head.length) bytes.set(head.subarray(offset, offset + length));
        return bytes;
      },
    });
    return { file, counted };
  }

  test('gives one tensor for a few kB read', async () => {
    const { file, counted } = await open();
    expect((await file.read({ name: 'small' })).tensor.shape).toEqual([4]);
    expect(counted.bytes).toBeLessThan(8192);
  });

  test('offers a slice of a tensor past the limit', async () => {
    const { file } = await open();
    expect((await file.list())[0].slice).toBe('[0:8192, :]');
    await expect(file.read({ name: 'huge' })).rejects.toThrow(/limit/);
    const { tensor, notes } = await file.read({ name: 'huge', slice: true });
    expect([tensor.shape, tensor.codes.byteLength]).toEqual([[8192, 8192], 2 ** 26]);
    expect(notes[0]).toContain('[0:8192, :]');
  });

  test('tells of its progress', async () => {
    const { file } = await open();
    const shares = [];
    await file.read({ slice: true }, (share) => shares.push(share));
    expect([shares[0], shares.at(-1)]).toEqual([1 / 16, 1]);
  });
});

describe('writing', () => {
  const fp4 = tensorOf([2, 2], E2M1, Uint8Array.of(1, 7, 8, 15));

  test('.npy widens what numpy lacks, exactly', async () => {
    expect(await read(writeNpy(fp4))).toEqual(['f32', [2, 2], [0.5, 6, -0, -6]]);
    expect(await read(writeNpy(tensorOf([1], integerFormat(4, true), Uint8Array.of(15))))).toEqual(['i8', [1], [-1]]);
  });

  test('CSV has exact values', () => {
    expect(writeCsv(fp4)).toBe('0.5,6\n-0,-6\n');
    expect(writeCsv(tensorOf([1], integerFormat(64, true), BigUint64Array.of(2n ** 63n - 1n)))).toBe(
      '9223372036854775807\n',
    );
    expect(writeCsv(tensorOf([1], F64, BigUint64Array.of(0x7ff8n << 48n)))).toBe('nan\n');
  });
});
