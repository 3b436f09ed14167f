import { expect, test } from 'vitest';
import { run } from '../../api/run';
import { resultsOf, valuesOf } from '../../api/testing';

const program = (op, type) => `func.func @f() -> ${type} {
  %fp4 = arith.constant dense<[0.5, 1.0, 1.5, -6.0, 0.0, 0.0, 0.0, 4.0]> : vector<8xf4E2M1FN>
  %fp8 = arith.constant dense<[1.0, 2.0, 3.0, 448.0]> : vector<4xf8E4M3FN>
  %pair = arith.constant dense<[5.0, 100.0]> : vector<2xf32>
  %three = arith.constant 3.0 : f32
  %odd = arith.constant 2051.0 : f32
  %r = ${op}
  return %r : ${type}
}`;

test.each([
  ['amdgpu.ext_packed_fp8 %fp8[1] : vector<4xf8E4M3FN> to vector<2xf32>', 'vector<2xf32>', '3 448'],
  ['amdgpu.scaled_ext_packed %fp4[1], %three : vector<8xf4E2M1FN> to vector<2xf32>', 'vector<2xf32>', '3 -12'],
  [
    'amdgpu.packed_scaled_trunc %pair into %fp4[2], %three : vector<2xf32> to vector<8xf4E2M1FN> into vector<8xf4E2M1FN>',
    'vector<8xf4E2M1FN>',
    '0.5 1 1.5 -6 2 6 0 4',
  ],
  [
    'amdgpu.packed_trunc_2xfp8 %three, %odd into %fp8[word 0] : f32 to vector<4xf8E4M3FN> into vector<4xf8E4M3FN>',
    'vector<4xf8E4M3FN>',
    '3 nan 3 448',
  ],
  ['rocdl.cvt.pkrtz %odd, %three : vector<2xf16>', 'vector<2xf16>', '2050 3'],
])('%s', (op, type, values) => {
  expect(valuesOf(program(op, type))).toEqual([values]);
});

test('lanes that are given nothing are undefined, and a run says what the semantics rest on', () => {
  const type = 'vector<4xf8E4M3FN>';
  const source = program(`amdgpu.packed_trunc_2xfp8 %three, undef into undef[word 1] : f32 to ${type}`, type);
  expect(resultsOf(source)[0].undefined.map(({ index }) => index)).toEqual([0, 1, 3]);
  expect(run(source).runs[0].caveats).toEqual([expect.stringContaining('never compared with a GPU')]);
});
