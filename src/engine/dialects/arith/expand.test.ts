import { expect, test } from 'vitest';
import { errorsOf, valuesOf } from '../../api/testing';
import { compile } from '../../compile';
import { RELEASES } from '../../releases';
import { printModule } from '../../syntax';
import { expandScalingOps } from './expand';
import { dense, using } from './testing';

/** Keeps the values' names, so that a clash between them would show. */
function expand(source, { scaleReading }) {
  const release = RELEASES['llvm-2026-07'];
  const [{ module }] = compile(source, release, { split: false, anySpelling: false });
  const problems = expandScalingOps(module, scaleReading);
  return { problems, text: printModule(module, { ...release, keepNames: true }) };
}

const opsIn = (text) => text.match(/%\S+ = arith\..*/g);
const truncation = using('%0 = arith.scaling_truncf %a, %b upward fastmath<afn> : f16, f32 to f4E2M1FN', 'f16', 'f32');
const ending = [
  '%quotient = arith.divf %a, %factor fastmath<afn> : f16',
  '%0 = arith.truncf %quotient upward fastmath<afn> : f16 to f4E2M1FN',
];
const fromPower = '%factor = arith.extf %power fastmath<afn> : f8E8M0FNU to f16';

test.each([
  ['value', ['%factor = arith.truncf %b fastmath<afn> : f32 to f16']],
  ['nearest', ['%power = arith.truncf %b fastmath<afn> : f32 to f8E8M0FNU', fromPower]],
  ['exponent', ['%power = arith.truncf %b toward_zero fastmath<afn> : f32 to f8E8M0FNU', fromPower]],
])('by %s, a truncation expands', (scaleReading, beginning) => {
  expect(opsIn(expand(truncation, { scaleReading }).text)).toEqual([...beginning, ...ending]);
});

const SCALES = {
  f64: '1.6, 3.0, 1.99999999999, 1.0e300, 0.0, -3.0',
  f32: '1.6, 3.0, 7.0, 1.0e-40, 0x7F800000, 0x7FC00000',
  bf16: '1.6, 3.0, 7.0, 1.0e5, 0.0, -0.75',
  f8E8M0FNU: '0x00, 0x70, 0x7F, 0x82, 0xFE, 0xFF',
};
const cases = ['value', 'exponent', 'nearest'].flatMap((reading) =>
  Object.keys(SCALES).flatMap((scale) => ['f32', 'f16', 'f8E4M3FN'].map((wide) => [reading, scale, wide])),
);

test.each(cases)('by %s, with %s scales in %s, changes no result', (scaleReading, scale, wide) => {
  const [scales, wides, narrows] = [scale, wide, 'f6E3M2FN'].map((element) => `tensor<6x${element}>`);
  const program = `func.func @f() -> (${narrows}, ${wides}) {
      %factor = arith.constant ${dense('5.0, -7.5, 11.0, 0.3, 1.0, 2.0', wide)}
      %power = arith.constant ${dense(SCALES[scale], scale)}
      %wide = arith.scaling_truncf %factor, %power downward : ${wides}, ${scales} to ${narrows}
      %quotient = arith.scaling_extf %wide, %power : ${narrows}, ${scales} to ${wides}
      return %wide, %quotient : ${narrows}, ${wides}
    }`;
  const { text } = expand(program, { scaleReading });
  expect(text).not.toContain('scaling_');
  expect(errorsOf(text)).toEqual([]);
  expect(valuesOf(text)).toEqual(valuesOf(program, { scaleReading }));
});

test.each([
  ['value', 'vector<4xf16>', 'f16', 'vector<4xf32>', 'must be vector<4xf16>'],
  ['value', 'tensor<?xf16>', 'tensor<4xf16>', 'tensor<?xf32>', 'must be tensor<?xf16>'],
  ['nearest', 'f16', 'f8E4M3FN', 'f32', 'at least 16 bits'],
  ['exponent', 'f16', 'f8E5M3FNU', 'f32', 'at least 16 bits'],
])('by %s, %s with a scale of %s is left illegal', (scaleReading, input, scale, output, help) => {
  const program = using(`%0 = arith.scaling_extf %a, %b : ${input}, ${scale} to ${output}`, input, scale);
  expect(expand(program, { scaleReading }).problems).toMatchObject([
    {
      stage: 'expand',
      message: "failed to legalize operation 'arith.scaling_extf' that was explicitly marked illegal",
      help: expect.stringContaining(help),
    },
  ]);
});
