import { expect, test } from 'vitest';
import { resultsOf, valuesOf } from '../../api/testing';
import { applied, dense, onLists } from './testing';

const [NAN, INFINITY] = ['0x7E00', '0x7C00'];
const LEFT = `1.0, -0.0, ${NAN}, 2.0, ${NAN}`;
const RIGHT = `-3.0, 0.0, 5.0, ${NAN}, ${NAN}`;

test.each([
  // f16 steps by 2 from 2048.
  ['addf', 'f16', '2048.0, 2048.0, 65504.0', '1.0, 3.0, 16.0', '2048 2052 inf'],
  ['addf upward', 'f16', '2048.0, -2048.0', '1.0, -1.0', '2050 -2048'],
  ['addf to_nearest_away', 'f16', '2048.0', '1.0', '2050'],
  ['addf', 'f4E2M1FN', '2.0, 6.0', '0.5, 6.0', '2 6'],
  ['subf', 'f16', `1.0, 4096.0, ${INFINITY}`, `1.0, 1.0, ${INFINITY}`, '0 4096 nan'],
  ['subf downward', 'f16', '1.0, 4096.0', '1.0, 1.0', '-0 4094'],
  ['mulf', 'f8E4M3FN', '3.0, 32.0, -0.0', '7.0, 16.0, 2.0', '20 nan -0'],
  ['mulf toward_zero', 'f8E4M3FN', '32.0', '16.0', '448'],
  ['divf', 'bf16', '1.0, -1.0, 0.0', '3.0, 0.0, 0.0', '0.333984375 -inf nan'],
  ['divf downward', 'bf16', '1.0', '3.0', '0.33203125'],
  ['divf upward', 'f64', '1.0', '3.0', '0.33333333333333337'],
  ['remf', 'f32', '5.5, -5.5, -4.0, 1.0', '2.0, 2.0, 2.0, 0.0', '1.5 -1.5 -0 nan'],
  ['maximumf', 'f16', LEFT, RIGHT, '1 0 nan nan nan'],
  ['minimumf', 'f16', LEFT, RIGHT, '-3 -0 nan nan nan'],
  ['maxnumf', 'f16', LEFT, RIGHT, '1 0 5 2 nan'],
  ['minnumf', 'f16', LEFT, RIGHT, '-3 -0 5 2 nan'],
  ['maximumnumf', 'f16', LEFT, RIGHT, '1 0 5 2 nan'],
  ['minimumnumf', 'f16', LEFT, RIGHT, '-3 -0 5 2 nan'],
])('%s in %s of [%s] and [%s] is %s', (op, type, lhs, rhs, expected) => {
  expect(valuesOf(onLists(op, type, lhs, rhs), { release: 'llvm-2026-11' })).toEqual([expected]);
});

test.each([
  ['negf', 'f16', '1.0, 0.0, 0x7D01', '0xBC00 0x8000 0xFD01'],
  ['negf', 'f8E4M3FNUZ', '1.0, 0.0, 0x80', '0xC0 0x00 0x80'],
  ['flush_denormals', 'f16', '0x03FF, 0x8001, 0x0400, 0xFD01', '0x0000 0x8000 0x0400 0xFD01'],
  ['flush_denormals', 'f8E4M3FNUZ', '0x81, 0x88', '0x00 0x88'],
  ['flush_denormals', 'f8E8M0FNU', '0x00, 0x7F', '0x00 0x7F'],
])('%s in %s of [%s] has the bits %s', (op, type, list, expected) => {
  expect(resultsOf(onLists(op, type, list))[0].bits.join(' ')).toBe(expected);
});

test.each([
  ['mulf', 'f16', `300.0, ${NAN}, 1.0`, '300.0, 1.0, 1.0', []],
  ['mulf fastmath<nnan>', 'f16', `300.0, ${NAN}, 1.0`, '300.0, 1.0, 1.0', [1]],
  ['mulf fastmath<ninf>', 'f16', `300.0, ${NAN}, 1.0`, '300.0, 1.0, 1.0', [0]],
  ['mulf fastmath<fast>', 'f16', `300.0, ${NAN}, 1.0`, '300.0, 1.0, 1.0', [0, 1]],
  ['divf', 'f4E2M1FN', '0.0, 1.0, 6.0', '0.0, 0.0, 0.5', [0, 1]],
  ['subf', 'f8E5M3FNU', '1.0, 2.0', '2.0, 1.0', [0]],
])('%s in %s of [%s] and [%s] leaves %j undefined', (op, type, lhs, rhs, expected) => {
  const [result] = resultsOf(onLists(op, type, lhs, rhs));
  expect((result.undefined ?? []).map(({ index }) => index)).toEqual(expected);
});

// The operands are in turn less, equal, greater and unordered.
test.each(
  Object.entries({
    false: '0 0 0 0',
    oeq: '0 1 0 0',
    ogt: '0 0 1 0',
    oge: '0 1 1 0',
    olt: '1 0 0 0',
    ole: '1 1 0 0',
    one: '1 0 1 0',
    ord: '1 1 1 0',
    ueq: '0 1 0 1',
    ugt: '0 0 1 1',
    uge: '0 1 1 1',
    ult: '1 0 0 1',
    ule: '1 1 0 1',
    une: '1 0 1 1',
    uno: '0 0 0 1',
    true: '1 1 1 1',
  }),
)('cmpf %s gives %s', (predicate, expected) => {
  const constants = [dense(`-1.0, -0.0, ${INFINITY}, ${NAN}`, 'f16'), dense('0.0, 0.0, 0.0, 0.0', 'f16')];
  expect(valuesOf(applied(`cmpf ${predicate}, %a, %b : tensor<4xf16>`, constants, 'tensor<4xi1>'))).toEqual([expected]);
});

test.each([
  ['f32', '1.5', '3'],
  ['vector<2xf32>', 'dense<[1.5, -2.0]>', '3 -4'],
  ['tensor<2x2xf32>', 'dense<0.25>', '0.5 0.5 0.5 0.5'],
])('an op runs on %s', (type, literal, expected) => {
  expect(valuesOf(applied(`addf %a, %a : ${type}`, [`${literal} : ${type}`], type))).toEqual([expected]);
});

test("math.absf clears the sign and keeps a NaN's payload", () => {
  const source = onLists('negf', 'f16', '-1.0, -0.0, 0xFD01').replace('arith.negf', 'math.absf');
  expect(resultsOf(source)[0].bits).toEqual(['0x3C00', '0x0000', '0x7D01']);
});
