import { expect, test } from 'vitest';
import { Session } from '..';
import { hexReader, textReader } from '../elements';

function runWith(type, setting, { seed = 0, body = '' } = {}) {
  const defaults = { functionId: 'f', name: '%x', source: { kind: 'automatic' }, shape: null, edits: [] };
  const session = new Session({
    source: `func.func @f(%x: tensor<${type}>) {\n${body}\nreturn\n}`,
    release: 'llvm-2026-07',
    scaleReading: 'value',
    functionId: null,
    seed,
    inputs: { arguments: [{ ...defaults, ...setting }] },
  });
  expect(session.report.status).toBe('returned');
  const { tensor } = session.value('%x');
  const list = (read) => Array.from(tensor.codes.keys(), (index) => read(index)).join(' ');
  const problems = session.report.inputProblems.map(({ message }) => message);
  return { shape: tensor.shape, values: list(textReader(tensor)), bits: list(hexReader(tensor)), problems };
}

const f32Data = (shape, ...codes) => ({
  kind: 'data',
  origin: 'test',
  shape,
  format: 'f32',
  base64: Buffer.from(Uint32Array.from(codes).buffer).toString('base64'),
});

// Links hold seeds, not values. If this test fails, stored links have changed their meaning: mend the code.
test('generated values never change', () => {
  const kinds = ['automatic', 'normal', 'uniform', 'log-normal', 'outliers', 'ramp'];
  const pin = (type, kind, body) => runWith(type, { source: { kind, center: 1, spread: 2 } }, { seed: 7, body }).bits;
  expect([
    ...kinds.map((kind) => pin('4xf32', kind)),
    pin('?x3xi8', 'automatic'),
    pin('4xi32', 'automatic', '%0 = arith.shli %x, %x : tensor<4xi32>'),
    pin('4xf16', 'automatic', '%0 = tosa.log %x : (tensor<4xf16>) -> tensor<4xf16>'),
    pin('4xf16', 'automatic', '%0 = arith.scaling_truncf %x, %x : tensor<4xf16>, tensor<4xf16> to tensor<4xf4E2M1FN>'),
  ]).toMatchInlineSnapshot(`
    [
      "0xBE1A250B 0x3FC873AE 0x3EAF0352 0xBF2E050C",
      "0x3F32ED7B 0x408439D7 0x3FD781A9 0xBEB81430",
      "0x3D349FA8 0x3DFDEE8A 0x3FEEB868 0x403954FB",
      "0x402E1CAE 0x4129340F 0x4074294A 0x4000DCBC",
      "0x3F32ED7B 0x405A5A27 0xBEB81430 0x40901756",
      "0xBF800000 0x3EAAAAAB 0x3FD55555 0x40400000",
      "0xD0 0xD4 0x2B 0x5F 0xBF 0x45",
      "0x00000008 0x00000008 0x00000016 0x0000001F",
      "0x3C8C 0x3CDB 0x41CD 0x43CC",
      "0x390B 0x3EDD 0x3CB5 0x3B9E",
    ]
  `);
});

test('lists every code, and makes room for them in a ?', () => {
  const source = { kind: 'every-code' };
  expect(runWith('?xf4E2M1FN', { source }).values).toBe('0 0.5 1 1.5 2 3 4 6 -0 -0.5 -1 -1.5 -2 -3 -4 -6');
  expect(runWith('4xi8', { source }).values).toBe('0 64 -128 -64');
});

test('data keeps NaN payloads and -0, and a flat list settles a ?', () => {
  const { shape, bits } = runWith('?x2xf32', { source: f32Data([4], 0x7fc00123, 0x80000000, 0, 1) });
  expect([shape, bits]).toEqual([[2, 2], '0x7FC00123 0x80000000 0x00000000 0x00000001']);
});

test('edits take numbers and bits', () => {
  const edits = ['-0', '0x7F', '1/3'].map((text, i) => ({ at: [0, i], text }));
  const source = { kind: 'constant', center: 2, spread: 0 };
  expect(runWith('1x4xf8E4M3FN', { source, edits }).values).toBe('-0 nan 0.34375 2');
});

test('an edit in a block quantizes that block again', () => {
  const type = '64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>';
  const setting = { source: { kind: 'constant', center: 1, spread: 0 }, edits: [{ at: [1], text: '64' }] };
  const values = runWith(type, setting).values.split(' ');
  expect([values[0], values[1], values[32]]).toEqual(['0', '64', '1']);
});

test('binds sizes and ranks', () => {
  expect(runWith('?x3x?xf32', { shape: [5, null, null] }).shape).toEqual([5, 3, 2]);
  expect(runWith('*xf32', { shape: [4, 1, 6] }).shape).toEqual([4, 1, 6]);
});

test.each([
  ['4xf32', { source: f32Data([3], 1, 2, 3) }, /takes 4 values, not 3/],
  ['4xf32', { source: f32Data([4], 1) }, /damaged/],
  ['?x3xf32', { shape: [2, 4] }, /\[2, 4\] does not fit tensor<\?x3xf32>/],
  ['?x3xf32', { shape: [2 ** 30, 3] }, /past the limit/],
  ['4xi8', { edits: [{ at: [4], text: '1' }] }, /\[4\]: .* no such element/],
  ['4xi8', { edits: [{ at: [0], text: '1.5' }] }, /not a whole number from -128 to 127/],
  ['4xf32', { edits: [{ at: [0], text: 'one' }] }, /not a number/],
])('%s passes over a bad setting and says why (%#)', (type, setting, cause) => {
  expect(runWith(type, setting)).toEqual({ ...runWith(type, {}), problems: [expect.stringMatching(cause)] });
});

test('a size that an op refuses is passed over', () => {
  const body = '%0 = tensor.cast %x : tensor<?xf32> to tensor<6xf32>';
  const { shape, problems } = runWith('?xf32', { shape: [5] }, { body });
  expect([shape, problems]).toEqual([[6], [expect.stringContaining('tensor<5xf32>')]]);
});
