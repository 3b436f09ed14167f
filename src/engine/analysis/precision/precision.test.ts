import { describe, expect, test } from 'vitest';
import { query } from '../../api/queries';
import { sampleProgram } from '../../opdef';
import { RELEASES } from '../../releases';
import { Session } from '../../run';
import { evaluateOnReals } from '../../run/unrounded-integers';
import { supportRows } from '../../target';
import { StoredNumerics } from '../../tensor';
import { errorReader } from './figures';
import { summarizeError } from './summary';

function sessionOf(body, { before = '', scaleReading = 'value' } = {}) {
  const source = `func.func @f() {\n${body}\nreturn\n}\n${before}`;
  const session = new Session({ source, release: 'llvm-2026-07', scaleReading, functionId: null, seed: 0 });
  expect(session.report.status).toBe('returned');
  return session;
}

const precisionOf = (...program) =>
  Object.fromEntries(query(sessionOf(...program), 'programPrecision', {}).map((value) => [value.id, value]));

const constant = (name, values, type) =>
  `${name} = "tosa.const"() <{values = dense<${values}> : tensor<${type}>}> : () -> tensor<${type}>`;
const cast = (name, input, from, to) => `${name} = tosa.cast ${input} : (tensor<${from}>) -> tensor<${to}>`;
const block = (...first) => `[${[...first, ...Array(32 - first.length).fill('0.0')].join(', ')}]`;
const MXFP4 = '!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>';

describe('figures', () => {
  const narrowed = (values, type) => `
    %x = arith.constant dense<[${values.join(', ')}]> : tensor<${values.length}xf32>
    %y = arith.truncf %x : tensor<${values.length}xf32> to tensor<${values.length}x${type}>`;

  test('of a cast to fp4', () => {
    // 2.5 -> 2, 0.125 -> 0, 8 -> 6, 1 -> 1. At 8 the gap is that at 6, which is 2.
    const { '%x': x, '%y': y } = precisionOf(narrowed(['2.5', '0.125', '8.0', '1.0'], 'f4E2M1FN'));
    expect(x.total).toMatchObject({ qsnr: Infinity, differing: 0 });
    expect(y.total).toMatchObject({ largestError: 2, largestUlps: 1, worstElement: 2, differing: 3 });
    expect(y.total).toMatchObject({ saturated: 1, flushed: 1, overflowed: 0, nan: 0 });
    expect(y.total.qsnr).toBeCloseTo(10 * Math.log10((6.25 + 0.015625 + 64 + 1) / (0.25 + 0.015625 + 4)), 10);
    expect(y.own).toEqual(y.total);
    expect(y.inherited.differing).toBe(0);
  });

  test.each([
    ['f16', { overflowed: 1, nan: 1, unbounded: 1 }],
    ['f8E4M3FN', { overflowed: 1, nan: 2, unbounded: 1 }],
  ])('count overflow in %s apart from a NaN that was there already', (type, counts) => {
    const { total } = precisionOf(narrowed(['1.0', '1.0e6', '0x7FC00000'], type))['%y'];
    expect(total).toMatchObject({ ...counts, worstElement: 1, largestError: 0 });
    expect(summarizeError(total)).toBe('1 overflowed');
  });

  test.each(['1.0e-200', '1.0e200'])('hold for %s, whose square f64 does not', (number) => {
    const { total } = precisionOf(`%x = arith.constant ${number} : f64\n%y = arith.truncf %x : f64 to f4E2M1FN`)['%y'];
    expect(summarizeError(total)).toBe('0.0 dB');
  });

  test('map and histogram show the signed error', () => {
    const session = sessionOf(narrowed(['2.5', '3.5', '1.0', '1.125'], 'f4E2M1FN'));
    const plane = { rows: 1, columns: 4, count: 4, offset: 0, rowStride: 4, columnStride: 1 };
    const { grid, histogram } = query(session, 'errorMap', { valueId: '%y', plane, kind: 'total' });
    expect([...grid.values]).toEqual([-0.5, 0.5, 0, -0.125]);
    expect(histogram.flatMap((count, bin) => (count ? bin : []))).toEqual([0, 15, 20, 40]);
  });

  test('own and inherited error add up to the total', () => {
    // bf16 has steps of 2 from 256: 257 -> 256, and 256 + 0.5 -> 256, against 257.5.
    const session = sessionOf(`
      %x = arith.constant 257.0 : f32
      %half = arith.constant 0.5 : bf16
      %y = arith.truncf %x : f32 to bf16
      %z = arith.addf %y, %half : bf16`);
    const { total, own, inherited } = query(session, 'programPrecision', {}).at(-1);
    expect([total, own, inherited].map(({ largestError }) => largestError)).toEqual([1.5, 0.5, 1]);
    expect(total.largestUlps).toBe(0.75);
    expect(query(session, 'elementPrecision', { valueId: '%z', element: 0 })).toEqual({
      actual: '256',
      own: '256.5',
      total: '257.5',
    });
  });

  test('a stuck accumulator is the fault of its op', () => {
    const { own } = precisionOf(`
      ${constant('%ones', '1.0', '1x64x64x1xf16')}
      ${constant('%zero', '0.0', '1xf16')}
      %mean = tosa.avg_pool2d %ones, %zero, %zero {acc_type = f16, kernel = array<i64: 64, 64>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
        : (tensor<1x64x64x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>`)['%mean'];
    expect(own).toMatchObject({ largestError: 0.5, largestUlps: 512 });
    expect(summarizeError(own)).toBe('6.0 dB');
  });
});

describe('what stays discrete', () => {
  test('a whole number only inherits a difference', () => {
    const { total, own } = precisionOf(`
      %x = arith.constant 257.0 : f32
      %y = arith.truncf %x : f32 to bf16
      %i = arith.fptosi %y : bf16 to i64
      %j = arith.andi %i, %i : i64`)['%j'];
    expect([total.largestError, own.largestError]).toEqual([1, 0]);
    expect(summarizeError(total)).toBe('1 differs');
  });

  test('ULPs of a block-scaled value are under its scale', () => {
    // Under the scale 4, 10 lies between 8 and 12, and 0.5 between 0 and 2.
    const values = precisionOf(`
      ${constant('%x', block('24.0', '10.0', '0.5'), '32xf32')}
      ${cast('%packed', '%x', '32xf32', `32x${MXFP4}`)}
      ${cast('%back', '%packed', `32x${MXFP4}`, '32xf32')}`);
    expect(values['%packed'].own).toMatchObject({ largestError: 2, largestUlps: 0.5, flushed: 1, saturated: 0 });
    expect(values['%back'].own.differing).toBe(0);
    expect(values['%back'].inherited.largestError).toBe(2);
  });

  test('both runs share a scale, even where they would choose differently', () => {
    // 6.99 takes the scale 1, but in bf16 it is 7, which takes 2 and is stored as 4.
    const values = precisionOf(`
      ${constant('%x', block('6.9921875'), '32xf32')}
      ${cast('%y', '%x', '32xf32', '32xbf16')}
      %data, %scale = tosa.cast_to_block_scaled %y {block_size = #tosa.block_size<BLOCK_SIZE_32>}
        : (tensor<32xbf16>) -> (tensor<32xf4E2M1FN>, tensor<1xf8E8M0FNU>)`);
    expect(values['%scale'].total.differing).toBe(0);
    expect(values['%data'].total.largestError).toBe(4 - 6.9921875 / 2);
  });

  test('a scale cast to E8M0 is a choice, not an error', () => {
    const values = precisionOf(`
      %x = arith.constant 6.0 : f32
      %wanted = arith.constant 2.5 : f32
      %scale = arith.truncf %wanted : f32 to f8E8M0FNU
      %y = arith.scaling_truncf %x, %scale : f32, f8E8M0FNU to f4E2M1FN`);
    expect([values['%scale'].total.differing, values['%y'].total.differing]).toEqual([0, 0]);
  });

  test('a reading is measured against the true quotient', () => {
    const body = `
      %x = arith.constant 6.0 : f32
      %scale = arith.constant 3.0 : f32
      %y = arith.scaling_truncf %x, %scale : f32, f32 to f4E2M1FN`;
    const errors = ['value', 'exponent', 'nearest'].map(
      (scaleReading) => precisionOf(body, { scaleReading })['%y'].own.largestError,
    );
    expect(errors).toEqual([0, 1, 0.5]);
  });
});

describe('quantizing to integers', () => {
  const X = constant('%x', '[1.25, -2.5, 0.25, 200.0]', '4xf32');
  const unary = (name, op, input, type, attributes = '') =>
    `${name} = tosa.${op} ${input} ${attributes} : (tensor<${type}>) -> tensor<${type}>`;
  const QUANTIZED = `${X}\n${cast('%h', '%x', '4xf32', '4xf16')}\n${cast('%q', '%h', '4xf16', '4xi8')}`;

  test('is the fault of the cast to i8, and stays in the result', () => {
    const values = precisionOf(`${QUANTIZED}\n${cast('%y', '%q', '4xi8', '4xf32')}`);
    expect(values['%h'].own.differing).toBe(0);
    expect(values['%q'].own).toMatchObject({
      largestError: 73,
      largestUlps: 73,
      saturated: 1,
      flushed: 1,
      differing: 4,
    });
    const qsnr = 10 * Math.log10((1.5625 + 6.25 + 0.0625 + 40000) / (0.0625 + 0.25 + 0.0625 + 73 ** 2));
    expect(values['%y'].total.qsnr).toBeCloseTo(qsnr, 10);
    expect(values['%y'].own.differing).toBe(0);
  });

  test('is followed through a product with zero points and a rescale', () => {
    const session = sessionOf(`${constant('%x', '[[[1.25, 2.5]]]', '1x1x2xf32')}
      ${cast('%q', '%x', '1x1x2xf32', '1x1x2xi8')}
      ${constant('%w', '[[[10], [4]]]', '1x2x1xi8')}
      ${constant('%zp', '-1', '1xi8')}\n${constant('%none', '0', '1xi8')}\n${constant('%none32', '0', '1xi32')}
      %p = tosa.matmul %q, %w, %zp, %none : (tensor<1x1x2xi8>, tensor<1x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1xi32>
      ${constant('%m', '1073741824', '1xi32')}\n${constant('%s', '36', '1xi8')}
      %r = tosa.rescale %p, %m, %s, %none32, %zp {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
        : (tensor<1x1x1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x1x1xi8>`);
    const sides = (valueId) => query(session, 'elementPrecision', { valueId, element: 0 });
    // 2 x 10 + 3 x 4, against 2.25 x 10 + 3.5 x 4; then over 64, minus 1.
    expect(sides('%p')).toEqual({ actual: '32', own: '32', total: '36.5' });
    expect(sides('%r')).toEqual({ actual: '0', own: '-0.5', total: String(36.5 / 64 - 1) });
  });

  test('is followed through moves and clamps, but not through an op on bits', () => {
    const values = precisionOf(`${QUANTIZED}
      ${unary('%r', 'reverse', '%q', '4xi8', '{axis = 0 : i32}')}
      ${unary('%c', 'clamp', '%r', '4xi8', '{min_val = -2 : i8, max_val = 6 : i8}')}
      ${unary('%n', 'bitwise_not', '%c', '4xi8')}`);
    expect(values['%r'].total.qsnr).toBeCloseTo(values['%q'].total.qsnr, 10);
    expect(values['%c'].total).toMatchObject({ differing: 2, largestError: 0.25 });
    expect(values['%n'].total.notComparable).toMatch(/bitwise_not stops: it needs whole numbers/);
  });

  test('reads the result of fptoui as unsigned', () => {
    const values = precisionOf(`%x = arith.constant 200.75 : f32
      %q = arith.fptoui %x : f32 to i8
      %w = arith.extui %q : i8 to i32
      %d = arith.addi %w, %w : i32
      %y = arith.uitofp %d : i32 to f32`);
    expect(['%q', '%w', '%y'].map((id) => values[id].total.largestError)).toEqual([0.75, 0.75, 1.5]);
  });

  // Whole numbers that fit lose nothing, so an op whose meaning on reals is not that on integers would show here.
  test('every op that takes reals for integers agrees with itself on whole numbers', () => {
    const release = RELEASES['llvm-2026-11'];
    const rows = supportRows(release).filter(
      ({ op, types }) => release.ops.get(op).onReals && /^i(8|16|32)$/.test(types[0]),
    );
    expect(rows.length).toBeGreaterThan(30);
    for (const { op, types } of rows) {
      const definition = release.ops.get(op);
      const source = sampleProgram(definition, types);
      const session = new Session({ source, release: release.id, scaleReading: 'value', functionId: null, seed: 0 });
      const { evaluation, tensor } = session.values.findLast(({ value }) => value.definingOp?.name === op);
      const [reference] = evaluateOnReals(definition, { ...evaluation, numerics: new StoredNumerics('f64') }, [tensor]);
      const errors = Array.from(tensor.codes, (_, index) => Math.abs(errorReader(tensor, reference)(index)));
      expect(Math.max(...errors), source).toBeLessThanOrEqual(definition.onReals.rounds ? 0.5 : 0);
    }
  });
});

describe('storing numbers', () => {
  const WRITTEN = [0.3, 1.1, 0.0007, 17];
  const stored = (type) =>
    precisionOf(
      `${constant('%c', '[0.3, 1.1, 0.0007, 17.0]', `4x${type}`)}\n${cast('%y', '%c', `4x${type}`, '4xf32')}`,
    );

  test('a constant loses what its type does not hold, so a wider type loses less', () => {
    const { '%c': c, '%y': y } = stored('f8E4M3FN');
    const energy = (numbers) => numbers.reduce((sum, x) => sum + x * x, 0);
    const errors = [0.3125, 1.125, 0, 16].map((value, i) => value - WRITTEN[i]);
    expect(c.own.qsnr).toBeCloseTo(10 * Math.log10(energy(WRITTEN) / energy(errors)), 10);
    expect(c.own).toMatchObject({ flushed: 1, largestError: 1 });
    expect([y.total.qsnr, y.own.differing]).toEqual([c.own.qsnr, 0]);
    expect(stored('f16')['%y'].total.qsnr).toBeGreaterThan(y.total.qsnr + 40);
  });

  test('an argument loses what its type does not hold of the given data and edits', () => {
    const data = new Map([
      ['hash', new Uint8Array(Float64Array.from({ length: 32 }, (_, i) => WRITTEN[i] ?? 0).buffer)],
    ]);
    const given = { kind: 'data', origin: 'test', shape: [32], format: 'f64', sha256: 'hash' };
    const start = (type, source, edits = []) => {
      const inputs = { arguments: [{ functionId: 'f', name: '%x', source, shape: null, edits }] };
      const text = `func.func @f(%x: tensor<32x${type}>) {\n${cast('%y', '%x', `32x${type}`, '32xf32')}\nreturn\n}`;
      return new Session(
        { source: text, release: 'llvm-2026-07', scaleReading: 'value', functionId: null, seed: 0, inputs },
        data,
      );
    };
    const [x, y] = query(start('f8E4M3FN', given), 'programPrecision', {});
    expect([x.own.qsnr, y.total.qsnr]).toEqual(Array(2).fill(stored('f8E4M3FN')['%c'].own.qsnr));
    expect(query(start(MXFP4, given), 'programPrecision', {})[0].own).toMatchObject({ largestError: 1, flushed: 2 });

    const edits = [
      { at: [0], text: '0.7' },
      { at: [1], text: '0x38' },
      { at: [2], text: 'oops' },
    ];
    const originals = (session) =>
      [0, 1, 2].map((element) => query(session, 'elementPrecision', { valueId: '%x', element }).total);
    expect(originals(start('f8E4M3FN', given, edits))).toEqual(['0.7', '1', '0.0007']);
    expect(query(start('f8E4M3FN', { kind: 'automatic' }, edits), 'programPrecision', {})[0].own.differing).toBe(1);
  });

  test.each([
    ['0.3 : bf16', 1],
    ['dense<0.3> : tensor<3xbf16>', 3],
    ['dense<[0.3, 0x3E9A, 0.5]> : tensor<3xbf16>', 1],
    ['dense<tensor<2xbf16> : [0.3 : bf16, 0.5 : bf16]>', 1],
    ['dense<"0x9A3E"> : tensor<1xbf16>', 0],
    ['3.0 : f8E8M0FNU', 0],
  ])('%s has %i inexact elements', (literal, differing) => {
    expect(precisionOf(`%c = arith.constant ${literal}`)['%c'].own.differing).toBe(differing);
  });
});

describe('MX data, packed or beside its scales', () => {
  const both = (first, second) =>
    precisionOf(`${constant('%x', `[${block(...first)}, ${block(...second)}]`, '2x32xf32')}
      ${cast('%packed', '%x', '2x32xf32', `2x32x${MXFP4}`)}
      %data, %scale = tosa.cast_to_block_scaled %x {block_size = #tosa.block_size<BLOCK_SIZE_32>}
        : (tensor<2x32xf32>) -> (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>)
      %back = tosa.cast_from_block_scaled %data, %scale {block_size = #tosa.block_size<BLOCK_SIZE_32>}
        : (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>) -> tensor<2x32xf32>`);

  test('reads the same dB', () => {
    const values = both(['96.0', '40.0'], ['6.0', '4.0', '3.0']);
    for (const id of ['%data', '%back']) expect(values[id].total.qsnr).toBeCloseTo(values['%packed'].total.qsnr, 10);
    expect(values['%data'].scaledBy).toBe('%scale');
  });

  test('loses a whole block to one infinity', () => {
    const values = both(['0x7F800000', '1.0'], ['6.0']);
    for (const id of ['%packed', '%data', '%back']) expect(summarizeError(values[id].total), id).toBe('32 lost');
    expect([values['%packed'].own.unbounded, values['%back'].own.unbounded]).toEqual([32, 0]);
  });

  test('and so does the data of scaling_truncf', () => {
    const values = precisionOf(`%x = arith.constant dense<[40.0, 3.0]> : vector<2xf32>
      %s = arith.constant dense<[16.0, 1.0]> : vector<2xf8E8M0FNU>
      %q = arith.scaling_truncf %x, %s : vector<2xf32>, vector<2xf8E8M0FNU> to vector<2xf4E2M1FN>
      %y = arith.scaling_extf %q, %s : vector<2xf4E2M1FN>, vector<2xf8E8M0FNU> to vector<2xf32>`);
    expect(values['%q'].total.qsnr).toBeCloseTo(values['%y'].total.qsnr, 10);
  });
});

describe('control flow', () => {
  const F = 'tensor<bf16>';
  const ROUNDED = `${constant('%wide', '257.0', 'f32')}\n${cast('%x', '%wide', 'f32', 'bf16')}`;
  const add = (name, a, b) => `${name} = tosa.add ${a}, ${b} : (${F}, ${F}) -> ${F}`;
  const greater = (name, a, b) => `${name} = tosa.greater ${a}, ${b} : (${F}, ${F}) -> tensor<i1>`;

  const branch = (limit) => `${ROUNDED}
    ${constant('%limit', limit, 'bf16')}
    ${greater('%above', '%x', '%limit')}
    %picked = "tosa.cond_if"(%above, %x, %limit) ({
      ^bb0(%a: ${F}, %b: ${F}): "tosa.yield"(%a) : (${F}) -> ()
    }, {
      ^bb0(%c: ${F}, %d: ${F}): "tosa.yield"(%d) : (${F}) -> ()
    }) : (tensor<i1>, ${F}, ${F}) -> ${F}
    ${add('%after', '%picked', '%limit')}
    ${add('%beside', '%limit', '%limit')}`;

  test('a branch that both runs take hands its error on', () => {
    const { total, own } = precisionOf(branch('2.0'))['%picked'];
    expect([total.largestError, own.largestError]).toEqual([1, 0]);
  });

  test('a branch that rounding turned ends the comparison for what depends on it', () => {
    const values = precisionOf(branch('256.0'));
    const notComparable = 'without rounding, tosa.cond_if takes the other branch (line 6)';
    for (const id of ['%d', '%picked', '%after']) expect(values[id].total).toEqual({ notComparable });
    expect(values['%after'].own.differing).toBe(0);
    expect(values['%beside'].total.differing).toBe(0);
  });

  // From 256, adding 3 gives 260, 264, 268 in bf16, against 259, 262, 265.
  const loop = (limit) => `
    ${constant('%start', '256.0', 'bf16')}
    %end = "tosa.while_loop"(%start) ({
      ^bb0(%a: ${F}):
      ${constant('%limit', limit, 'bf16')}
      ${greater('%again', '%limit', '%a')}
      "tosa.yield"(%again) : (tensor<i1>) -> ()
    }, {
      ^bb0(%b: ${F}):
      ${constant('%step', '3.0', 'bf16')}
      ${add('%next', '%b', '%step')}
      "tosa.yield"(%next) : (${F}) -> ()
    }) : (${F}) -> ${F}`;

  test('a loop owns the error of all its turns', () => {
    const values = precisionOf(loop('262.0'));
    expect(values['%end'].own.largestError).toBe(2);
    expect([values['%next'].own.largestError, values['%next'].inherited.largestError]).toEqual([1, 1]);
  });

  test('a loop that would turn more often is not comparable', () => {
    expect(precisionOf(loop('264.0'))['%end'].total.notComparable).toMatch(/another number of turns/);
  });

  test('a call owns the error of its callee', () => {
    const before = `func.func @bump(%a: ${F}) -> ${F} {
      ${constant('%half', '0.5', 'bf16')}
      ${add('%b', '%a', '%half')}
      return %b : ${F}
    }`;
    const { total, own, inherited } = precisionOf(`${ROUNDED}\n%y = func.call @bump(%x) : (${F}) -> ${F}`, { before })[
      '%y'
    ];
    expect([total, own, inherited].map(({ largestError }) => largestError)).toEqual([1.5, 0.5, 1]);
  });

  test('a variable hands its error on', () => {
    const body = `${ROUNDED}\ntosa.variable_write @v, %x : ${F}\n%y = tosa.variable_read @v : ${F}`;
    const { total, own } = precisionOf(body, { before: `tosa.variable @v : ${F}` })['%y'];
    expect([total.largestError, own.largestError]).toEqual([1, 0]);
  });
});

test('nothing is comparable after a bitcast, but later ops still have their own error', () => {
  const { total, own } = precisionOf(`
    %bits = arith.constant 0x43808000 : i32
    %x = arith.bitcast %bits : i32 to f32
    %y = arith.truncf %x : f32 to bf16`)['%y'];
  expect(total.notComparable).toMatch(/^arith.bitcast reads bit patterns.*\(line 4\)$/);
  expect(own.largestError).toBe(1);
});

test('the hint beside a line gives the total error', () => {
  const session = sessionOf('%x = arith.constant 2.5 : f32\n%y = arith.truncf %x : f32 to f4E2M1FN');
  expect(query(session, 'lineHints', { from: 1, to: 9 }).map(({ text }) => text)).toEqual(['2.5', '2 · 14.0 dB']);
});

test('a hint names the reading that it is measured against, and says nothing where it cannot compare', () => {
  const hintsOf = (body, scaleReading) => {
    const source = `func.func @f() {\n%x = arith.constant 6.0 : f32\n${body}\nreturn\n}`;
    const session = new Session({ source, release: 'llvm-22', scaleReading, functionId: null, seed: 0 });
    return query(session, 'lineHints', { from: 3, to: 9 }).map(({ text }) => text);
  };
  const scaled = '%y = arith.scaling_truncf %x, %x : f32, f32 to f8E4M3FN';
  expect(hintsOf(scaled, 'value')).toEqual(['1 · readings differ: exponent 1.5, nearest 0.75']);
  expect(hintsOf(scaled, 'exponent')).toEqual([
    '1.5 · 6.0 dB vs the value reading in f64 · readings differ: value 1, nearest 0.75',
  ]);
  expect(hintsOf('%y = arith.bitcast %x : f32 to i32', 'value')).toEqual(['1086324736']);
});

test('a large run is compared only when asked for', () => {
  const session = sessionOf(
    `${constant('%x', '0.1', '512x512xf32')}\n${cast('%y', '%x', '512x512xf32', '512x512xf16')}`,
  );
  expect(query(session, 'lineHints', { from: 3, to: 3 })[0].text).not.toContain('dB');
  expect(query(session, 'programPrecision', {})[1].total.differing).toBe(512 * 512);
});
