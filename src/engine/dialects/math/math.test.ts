import { expect, test } from 'vitest';
import { errorsOf, resultsOf, valuesOf } from '../../api/testing';

/** Each operand is a list of literals. */
function program(name, element, operands, result = element) {
  const typeOf = (type) => `tensor<${operands[0].split(',').length}x${type}>`;
  const types = operands.map((_, i) => typeOf(name === 'fpowi' && i === 1 ? 'i64' : element));
  return `func.func @f() -> ${typeOf(result)} {
  ${operands.map((data, i) => `%${i} = arith.constant dense<[${data}]> : ${types[i]}`).join('\n')}
  %r = "math.${name}"(${operands.map((_, i) => `%${i}`).join(', ')}) : (${types.join(', ')}) -> ${typeOf(result)}
  return %r : ${typeOf(result)}
}`;
}

const [INF, NAN, NEGATIVE_NAN] = ['0x7F800000', '0x7FC00000', '0xFFC00000'];

test.each([
  ['round', 'f64', ['0.5, 2.5, -2.5, -0.25, 0.49999999999999994'], '1 3 -3 -0 0'],
  ['roundeven', 'f32', ['0.5, 1.5, 2.5, -0.5, -3.5, 2.75'], '0 2 2 -0 -4 3'],
  ['rsqrt', 'f32', ['4.0, 0.0, -0.0, -1.0'], '0.5 inf -inf nan'],
  ['log10', 'f32', ['1000.0, 0.0'], '3 -inf'],
  ['cbrt', 'f32', ['-27.0'], '-3'],
  ['erf', 'f16', ['0.5, -10.0'], '0.5205078125 -1'],
  ['powf', 'f32', [`2.0, 1.0, -1.0, -8.0, ${NAN}`, `-2.0, ${NAN}, ${INF}, 0.5, 0.0`], '0.25 1 1 nan 1'],
  ['fpowi', 'f32', ['-2.0, -1.0, -0.0', '-3, 9007199254740993, -1'], '-0.125 -1 -inf'],
  ['copysign', 'f32', ['2.0, -2.0, 2.0', `-0.0, 1.0, ${NEGATIVE_NAN}`], '-2 2 -2'],
  ['copysign', 'f8E4M3FNUZ', ['2.0, 0.0', '-1.0, -1.0'], '-2 0'],
  // Rounding the product first would give 0.
  ['fma', 'bf16', ['17.0', '17.0', '-288.0'], '1'],
  ['clampf', 'f32', [`-3.0, 0.5, 3.0, ${NAN}`, '0.0, 0.0, 0.0, 0.0', '1.0, 1.0, 1.0, 1.0'], '0 0.5 1 nan'],
  ['absi', 'i8', ['-3, -128, 5'], '3 -128 5'],
  ['ctlz', 'i64', ['0, 1, -1'], '64 63 0'],
  ['cttz', 'i8', ['0, 12, -128'], '8 2 7'],
  ['ctpop', 'i16', ['0, 7, -1'], '0 3 16'],
  ['ipowi', 'i8', ['3, 3, -1, 2, 0', '4, 5, -3, -1, 0'], '81 -13 -1 0 1'],
])('%s of %s %j', (name, element, operands, values) => {
  expect(valuesOf(program(name, element, operands))).toEqual([values]);
});

test.each([
  ['isfinite', '1 1 1 0 0'],
  ['isinf', '0 0 0 1 0'],
  ['isnan', '0 0 0 0 1'],
  ['isnormal', '0 0 1 0 0'],
])('%s', (name, values) => {
  expect(valuesOf(program(name, 'f32', [`0.0, 1.0e-40, -1.0, ${INF}, ${NAN}`], 'i1'))).toEqual([values]);
});

test('erfc keeps its digits where 1 - erf has none', () => {
  const [value] = valuesOf(program('erfc', 'f64', ['10.1']));
  expect(Number(value) / 2.77089698313117e-46).toBeCloseTo(1, 12);
});

test.each([
  ['ipowi', 'i32', ['2, 0', '-1, -1']],
  ['clampf', 'f32', ['0.0, 0.0', '0.0, 2.0', '1.0, 1.0']],
])('%s is undefined outside its domain', (name, element, operands) => {
  expect(resultsOf(program(name, element, operands))[0].undefined.map(({ index }) => index)).toEqual([1]);
});

test('fpowi does not broadcast a scalar exponent', () => {
  const source = 'func.func @f(%x: tensor<2xf32>, %n: i32) { %y = math.fpowi %x, %n : tensor<2xf32>, i32 return }';
  expect(errorsOf(source).join()).toContain('requires the same shape');
});
