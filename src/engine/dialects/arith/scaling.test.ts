import { describe, expect, test } from 'vitest';
import { expand } from '../../api';
import { errorsOf, resultsOf, valuesOf } from '../../api/testing';
import { applied, dense, using } from './testing';

describe('running', () => {
  const scales = dense('1.6, 3.0, 7.0', 'f32');

  test.each([
    ['value', '3 1.5 0.5'],
    ['exponent', '4 2 1'],
    ['nearest', '2 1 0.5'],
  ])('by %s, 5 scaled down by 1.6, 3 and 7 is %s in fp4', (scaleReading, expected) => {
    const op = 'scaling_truncf %a, %b : tensor<3xf32>, tensor<3xf32> to tensor<3xf4E2M1FN>';
    expect(
      valuesOf(applied(op, [dense('5.0, 5.0, 5.0', 'f32'), scales], 'tensor<3xf4E2M1FN>'), { scaleReading }),
    ).toEqual([expected]);
  });

  test.each([
    ['value', '3.19921875 6 14'],
    ['exponent', '2 4 8'],
    ['nearest', '4 8 16'],
  ])('by %s, 2 scaled up by 1.6, 3 and 7 is %s in f16', (scaleReading, expected) => {
    const op = 'scaling_extf %a, %b : tensor<3xf4E2M1FN>, tensor<3xf32> to tensor<3xf16>';
    expect(
      valuesOf(applied(op, [dense('2.0, 2.0, 2.0', 'f4E2M1FN'), scales], 'tensor<3xf16>'), { scaleReading }),
    ).toEqual([expected]);
  });

  test('one scale serves a whole tensor, and the rounding keyword governs the last cast', () => {
    const op = 'scaling_truncf %a, %b upward : tensor<2xf16>, f8E8M0FNU to tensor<2xf4E2M1FN>';
    expect(valuesOf(applied(op, [dense('9.0, -9.0', 'f16'), '4.0 : f8E8M0FNU'], 'tensor<2xf4E2M1FN>'))).toEqual([
      '3 -2',
    ]);
  });

  test('a scale that the wide type cannot hold overflows before it is applied', () => {
    const op = 'scaling_extf %a, %b : f4E2M1FN, f8E8M0FNU to f16';
    expect(valuesOf(applied(op, ['0.5 : f4E2M1FN', '65536.0 : f8E8M0FNU'], 'f16'))).toEqual(['inf']);
  });

  test('a negative scale loses its sign where it is read as a power of two', () => {
    const program = applied('scaling_extf %a, %b : f16, f32 to f32', ['1.0 : f16', '-2.0 : f32'], 'f32');
    expect(valuesOf(program)).toEqual(['-2']);
    expect(resultsOf(program, { scaleReading: 'exponent' })).toMatchObject([
      { values: ['2'], undefined: [{ index: 0 }] },
    ]);
  });
});

describe('expanding', () => {
  const opsIn = (text) => text.match(/%\S+ = arith\..*/g);
  const truncation = using(
    '%0 = arith.scaling_truncf %a, %b upward fastmath<afn> : f16, f32 to f4E2M1FN',
    'f16',
    'f32',
  );
  const ending = [
    '%quotient = arith.divf %a, %factor fastmath<afn> : f16',
    '%0 = arith.truncf %quotient upward fastmath<afn> : f16 to f4E2M1FN',
  ];
  const fromPower = '%factor = arith.extf %power fastmath<afn> : f8E8M0FNU to f16';

  test.each([
    ['value', ['%factor = arith.truncf %b fastmath<afn> : f32 to f16']],
    ['nearest', ['%power = arith.truncf %b fastmath<afn> : f32 to f8E8M0FNU', fromPower]],
    ['exponent', ['%power = arith.truncf %b toward_zero fastmath<afn> : f32 to f8E8M0FNU', fromPower]],
  ])('by %s', (scaleReading, beginning) => {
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
        message: "failed to legalize operation 'arith.scaling_extf' that was explicitly marked illegal",
        help: expect.stringContaining(help),
      },
    ]);
  });
});
