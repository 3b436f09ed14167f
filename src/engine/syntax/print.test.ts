import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findFloatFormat } from '../formats';
import { printFloatLiteral } from '../ir';
import { sampleProgram } from '../opdef';
import { RELEASES } from '../releases';
import { parseModule, printAttribute, printModule } from '.';

const [JULY, NOVEMBER] = [RELEASES['llvm-2026-07'], RELEASES['llvm-2026-11']];

function parse(source, release = JULY) {
  const { module, diagnostics } = parseModule(source, { start: 0, end: source.length }, release);
  expect(diagnostics, source).toEqual([]);
  return module;
}

const reprint = (source, options = {}) => printModule(parse(source), { ...JULY, ...options });
const attributeOf = (text, release) => parse(`module attributes {my.a = ${text}} {}`, release).attributes.get('my.a');

describe('attributes and types', () => {
  it.each([
    ['0.1 : f32', '1.000000e-01 : f32'],
    ['3.14159265 : f32', '3.14159274 : f32'],
    ['3.4028235e38 : f32', '3.40282347E+38 : f32'],
    ['16777215.0 : f32', '0x4B7FFFFF : f32'],
    ['0.00123456789', '0.0012345678899999999 : f64'],
    ['0.33 : bf16', '3.300780e-01 : bf16'],
    ['-0.0 : f16', '-0.000000e+00 : f16'],
    ['500.0 : f8E4M3FN', '0x7F : f8E4M3FN'],
    ['255 : i8', '-1 : i8'],
    ['[1, 2.0, 3 : i32]', '[1, 2.000000e+00, 3 : i32]'],
    ['dense<[2, 2]> : tensor<2xi8>', 'dense<2> : tensor<2xi8>'],
    ['dense<[]> : tensor<0xf32>', 'dense<> : tensor<0xf32>'],
    ['"é\\n\\""', '"\\C3\\A9\\0A\\22"'],
    ['#tosa<nan_mode<IGNORE>>', '#tosa.nan_mode<IGNORE>'],
    ['#arith.fastmath<ninf, nnan>', '#arith.fastmath<nnan,ninf>'],
    ['tensor<2 x ? x f32>', 'tensor<2x?xf32>'],
    ['!quant.uniform<u8<0:255>:f32:1, {0.5:3, 2.0:0}>', '!quant.uniform<u8:f32:1, {5.000000e-01:3,2.000000e+00}>'],
  ])('%s prints as %s', (text, printed) => expect(printAttribute(attributeOf(text))).toBe(printed));

  it.each([
    'tensor<9007199254740993x0xf128, "sparse">',
    'vector<2x[4]xi1>',
    '!quant.uniform<i4:f32:{0:1, 1:2}, {{1.000000e+00:1, 2.000000e+00}, {3.000000e+00, 4.000000e+00}}>',
    'memref<*xcomplex<f32>, 1>',
    '(tuple<>, none) -> (() -> index)',
    'array<i64: 9223372036854775807, -9223372036854775808>',
    'array<i128: 9223372036854775808>',
    '{a, "b c" = @x::@"y z"}',
    'dense<[[true, false]]> : tensor<1x2xi1>',
    'dense<"0x007F"> : tensor<2x!tosa.mxint8>',
    'dense<tensor<2x!tosa.mxint8> : [127 : i8, -128 : i8]>',
    'dense<tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {2.000000e+00}>> : 1.500000e+00 : f4E2M1FN>',
    '#tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [bf16, fft]>',
  ])('%s prints as itself', (text) => expect(printAttribute(attributeOf(text))).toBe(text));

  it('gives back the bits of any float', () => {
    fc.assert(
      fc.property(
        fc.constantFrom(...JULY.rules.floatTypes.map(findFloatFormat)),
        fc.bigInt(0n, 2n ** 64n - 1n),
        fc.constantFrom(JULY, NOVEMBER),
        (format, bits, release) => {
          const code = BigInt.asUintN(format.bits, bits);
          expect(attributeOf(`${printFloatLiteral(format, code)} : ${format.name}`, release).code).toBe(code);
        },
      ),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('gives back the elements of any tensor, listed or in hex', () => {
    const elements = fc.array(fc.bigInt(-(2n ** 63n), 2n ** 63n), { minLength: 1, maxLength: 200, size: 'max' });
    fc.assert(
      fc.property(fc.constantFrom(1, 4, 8, 16, 32, 48, 64), elements, (width, values) => {
        const first = attributeOf(
          `dense<[${values.map((x) => BigInt.asUintN(width, x)).join()}]> : tensor<${values.length}xi${width}>`,
        );
        expect(attributeOf(printAttribute(first))).toEqual(first);
      }),
      { seed: 1 },
    );
  });
});

describe('ops', () => {
  const PROGRAM = `func.func private @f(%x: i8 {my.note}) -> i8 {
    %one = arith.constant 1 : i8
    %again = arith.constant 1 : i8
    %pair:2 = arith.mului_extended %x, %one : i8
    %y = arith.addi %pair#1, %again overflow<nsw> : i8
    func.return %y : i8
  }`;

  it('renames values as upstream does', () => {
    expect(reprint(PROGRAM)).toBe(`module {
  func.func private @f(%arg0: i8 {my.note}) -> i8 {
    %c1_i8 = arith.constant 1 : i8
    %c1_i8_0 = arith.constant 1 : i8
    %low, %high = arith.mului_extended %arg0, %c1_i8 : i8
    %0 = arith.addi %high, %c1_i8_0 overflow<nsw> : i8
    return %0 : i8
  }
}
`);
  });

  it('keeps the written names when asked', () => {
    expect(reprint(PROGRAM, { keepNames: true })).toContain(
      '%pair:2 = arith.mului_extended %x, %one : i8\n    %y = arith.addi %pair#1,',
    );
  });

  it('spells attributes as the release does', () => {
    const source =
      '%0 = tosa.argmax %1 {nan_mode = IGNORE, axis = 0 : i32, my.note = 1} : (tensor<2xf32>) -> tensor<i32> %1 = tensor.empty() : tensor<2xf32>';
    expect(reprint(source)).toContain('tosa.argmax %1 {axis = 0 : i32, my.note = 1 : i64, nan_mode = IGNORE} :');
    expect(reprint(source, NOVEMBER)).toContain('tosa.argmax %1 axis(0) nan_mode<IGNORE> {my.note = 1 : i64} :');
  });

  it('falls back to the generic form where the custom one would misstate an op', () => {
    const source = 'func.func @f(%a: i8, %b: i16) { %0 = "arith.andi"(%a, %b) : (i8, i16) -> i8 return }';
    expect(reprint(source)).toContain('"arith.andi"(%arg0, %arg1) : (i8, i16) -> i8');
  });

  it("keeps a resource's data", () => {
    const printed = reprint(
      '%0 = arith.constant dense_resource<w> : tensor<2xi16> {-# dialect_resources: {builtin: {w: "0x0200000001000200"}} #-}',
    );
    expect(printed).toContain('w: "0x0200000001000200"');
    expect(reprint(printed)).toBe(printed);
  });

  describe.each(Object.values(RELEASES))('in $id', (release) => {
    const programs = [...release.ops.values()].flatMap((op) => sampleProgram(op) ?? []);

    it("every op's sample is the same after any series of printings", () => {
      const style = fc.record({ generic: fc.boolean(), keepNames: fc.boolean() });
      const canonical = (module) => printModule(module, { ...release, generic: true });
      programs.forEach((program, seed) => {
        const original = parse(program, release);
        const [styles] = fc.sample(fc.array(style, { maxLength: 2 }), { seed, numRuns: 1 });
        const last = [{}, { generic: true }, ...styles].reduce(
          (module, options) => parse(printModule(module, { ...release, ...options }), release),
          original,
        );
        expect(canonical(last)).toBe(canonical(original));
      });
    }, 60_000);
  });
});
