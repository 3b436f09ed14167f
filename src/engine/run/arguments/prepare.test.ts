import { expect, test } from 'vitest';
import { Session, query } from '../../api';
import { hexReader, textReader } from '../../tensor';

const data = new Map();

function sessionWith(type, setting, body = '') {
  const defaults = { functionId: 'f', name: '%x', source: { kind: 'automatic' }, shape: null, edits: [] };
  return new Session(
    {
      source: `func.func @f(%x: tensor<${type}>) {\n${body}\nreturn\n}`,
      release: 'llvm-2026-07',
      scaleReading: 'value',
      functionId: null,
      seed: 0,
      inputs: { arguments: [{ ...defaults, ...setting }] },
    },
    data,
  );
}

function runWith(type, setting, body) {
  const session = sessionWith(type, setting, body);
  expect(session.report.status).toBe('returned');
  const { tensor } = session.value('%x');
  const list = (read) => Array.from(tensor.codes.keys(), (index) => read(index)).join(' ');
  const problems = session.report.inputProblems.map(({ message }) => message);
  return { shape: tensor.shape, values: list(textReader(tensor)), bits: list(hexReader(tensor)), problems };
}

function f32Data(shape, ...codes) {
  const sha256 = `hash of ${codes.join()}`;
  data.set(sha256, new Uint8Array(Uint32Array.from(codes).buffer));
  return { kind: 'data', origin: 'test', shape, format: 'f32', sha256 };
}

test('data that the request names and does not bring is reported', () => {
  const source = { ...f32Data([1], 0), sha256: 'another' };
  expect(runWith('1xf32', { source }).problems).toEqual(['test did not travel in the link. Drop or paste it here']);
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

test('the summary of a wide integer shows no digit that it lacks', () => {
  const session = sessionWith('2xi64', { source: { kind: 'every-code' } });
  expect(query(session, 'describeInputs', { mostBars: 1 }).arguments[0].values.extremes).toEqual(['-9.22e+18', '0']);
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
  const { shape, problems } = runWith('?xf32', { shape: [5] }, body);
  expect([shape, problems]).toEqual([[6], [expect.stringContaining('tensor<5xf32>')]]);
});
