import { describe, expect, test } from 'vitest';
import { valuesOf } from '../../tensor';
import { Remarks } from '../readings';
import { parseNumbers } from '.';

function read(text) {
  const { tensor } = parseNumbers(text);
  return { shape: tensor.shape, values: [...valuesOf(tensor)] };
}

describe('one matrix, however it is written', () => {
  test.each([
    ['JSON', '[[-2.5, 0.125, 3], [4, 5.5, -6]]'],
    ['JSON in an object', '{"weights": [["-2.5", "0.125", "3"], ["4", "5.5", "-6"]]}'],
    ['JSON lines', '[-2.5, 0.125, 3]\n[4, 5.5, -6]\n'],
    ['numpy print', '[[-2.5    0.125\n   3.   ]\n [ 4.     5.5   -6.   ]]'],
    ['numpy repr', 'Out[3]: array([[-2.5, 0.125, 3.],\r\n  [4., 5.5, -6.]],\r\n  dtype=float32)'],
    ['numpy scalars', '[[np.float32(-2.5), np.float32(0.125), np.float32(3)], array([4, 5.5, -6], dtype=float32)]'],
    ['PyTorch', "Parameter containing:\ntensor([[-2.5000, 0.1250, 3.0],\n [4.0, 5.5, -6.0]], device='cuda:0')"],
    ['C', 'float w[2][3] = {{-2.5f, 0.125f, 3.f}, // first\n {4, 5.5f, -6,}};'],
    ['MLIR', 'dense<[[-2.5, 1.25e-1, 3.0], [4.0, 5.5, -6.0]]> : tensor<2x3xf32>'],
    ['CSV', '-2.5,0.125,3\n4,5.5,-6'],
    ['a mark, CRLF and empty rows', '\ufeff-2.5, 0.125, 3,\r\n\r\n,,\r\n4, 5.5, -6,\r\n'],
    ['a title and a header', 'Layer 3, run 2\n\nw[0];w[1];w[2]\n-2.5;0.125;3\n4;5.5;-6\n'],
    ['decimal commas', 'sep=;\n-2,5;0,125;3\n4;5,5;-6\n'],
    ['quoted decimal commas', '"-2,5","0,125",3\n4,"5,5",-6\n'],
    ['tabs and a minus sign', '\u22122.5\t0.125\t3\n4\t5.5\t\u22126'],
    ['savetxt', '# weights\n-2.5e+00 1.25E-01  3e0\n4e0 5.5 -6\n'],
    ['pandas CSV', ',0,1,2\n0,-2.5,0.125,3.0\n1,4.0,5.5,-6.0\n'],
    ['pandas without an index', '0,1,2\n-2.5,0.125,3.0\n4.0,5.5,-6.0\n'],
    ['a printed data frame', '     a      b    c\n0 -2.5  0.125  3.0\n1  4.0  5.500 -6.0\n'],
    ['row labels', 'name,a,b,c\nfirst,-2.5,0.125,3\nsecond,4,5.5,-6\n'],
    ['Markdown', '| a | b | c |\n|---|---|---|\n| -2.5 | 0.125 | 3 |\n| 4 | 5.5 | -6 |'],
  ])('%s', (_, text) => {
    expect(read(text)).toEqual({ shape: [2, 3], values: [-2.5, 0.125, 3, 4, 5.5, -6] });
  });
});

test('special values, and a column as a vector', () => {
  expect(read('x\nNaN\n-inf\nInfinity\n-0\n')).toEqual({ shape: [4], values: [NaN, -Infinity, Infinity, -0] });
});

test('a titled column with no values is named', () => {
  const remarks = new Remarks();
  expect(parseNumbers('a,b,c\n1.5,2,\n3,4,', remarks).tensor.shape).toEqual([2, 2]);
  expect(remarks.notes).toContain("The column 'c' has no values.");
});

test('an integer matrix that counts from zero keeps its first row', () => {
  expect(read('0,1,2\n3,4,5').shape).toEqual([2, 3]);
});

test.each([
  ['tensor([0.1001, 3.1406], dtype=torch.bfloat16)', 'bf16', [0x3dcd, 0x4049]],
  ['array([448, -1], dtype=float8_e4m3fn)', 'f8E4M3FN', [0x7e, 0xb8]],
  ['tensor([1.5000])', 'f32', [0x3fc00000]],
  ['tensor([200, 7], dtype=torch.uint8)', 'ui8', [200, 7]],
  ['0x7E, 0x01', 'ui8', [0x7e, 1]],
  ['7e 01 b8\n10', 'ui8', [0x7e, 1, 0xb8, 0x10]],
  ['[9007199254740993]', 'i64', [9007199254740993n]],
])('%s keeps its type and codes', (text, name, codes) => {
  const { tensor } = parseNumbers(text);
  expect([tensor.format.name, [...tensor.codes]]).toEqual([name, codes]);
});

test.each([
  ['tensor([[1., 2., ..., 9.],\n [1., 2., ..., 9.]])', /line 1: the print-out is elided/],
  ['1 2\n...\n3 4', /line 2: the print-out is elided/],
  ['[[1, 2], [3, 4]', /cut short/],
  ['[[1, 2],\n [3]]', /line 2: a row has 1 values, but the first has 2/],
  ['[[1, 2], 3]', /a number stands where a list belongs/],
  ['[1, [2]]', /a list stands where a number belongs/],
  ['[1,, 2]', /a value is missing/],
  ['[1, null]', /'null' is not a number/],
  ['a = [1, 2]\nb = [3, 4]', /line 2: more numbers follow/],
  ['[1,5 2,5]', /decimal comma/],
  ['1,5 2,5', /decimal comma/],
  ['0,05\n1,5', /decimal comma/],
  ['1,234;2,500', /decimal comma/],
  ['1,2,3\n4,5', /line 2 has 2 values, but line 1 has 3/],
  ['1.5,abc,2\n1,2,3', /line 1: 'abc' is not a number/],
  ['(2.5),(1),3\n1,2,3', /line 1: '\(2.5\)' is not a number/],
  ['#DIV/0!,2,3\n1,2,3', /line 1: '#DIV\/0!' is not a number/],
  ['1,,3\n1,2,3', /line 1: a value is missing/],
  ['1.5\n""\n2.5', /line 2: a value is missing/],
  ['""\n1.5\n2.5', /line 1: a value is missing/],
  ['n/a\n1.5\n2.5', /line 1: 'n\/a' is not a number/],
  ['#DIV/0!\n1.5\n2.5', /line 1: '#DIV\/0!' is not a number/],
  ['１．５\n1.5\n2.5', /line 1: '１．５' is not a number/],
  ['w\nabout 0.25\n1.5', /line 2: 'about 0.25' is not a number/],
  ['hello', /no numbers/],
  ['[]', /no numbers/],
  ['array([300], dtype=uint8)', /not a value of the dtype ui8/],
  ['['.repeat(1000), /limit/],
])('%s is refused with the cause', (text, cause) => {
  expect(() => parseNumbers(text)).toThrow(cause);
});

test.each([
  ['Report\n""\nweight\n0.25\n1.75', [0.25, 1.75]],
  ['weight,remarks\n0.25,checked\n1.75,\n', [0.25, 1.75]],
  ['a,b\n-1,2\n3,4', [-1, 2, 3, 4]],
  ['3c00\n4000', [0x3c00, 0x4000]],
  ['dense<[1.5, 0x7F800000]> : tensor<2xf32>', [1.5, Infinity]],
])('%s gives %s', (text, values) => {
  expect(read(text).values).toEqual(values);
});
