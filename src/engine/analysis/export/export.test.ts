import { describe, expect, it } from 'vitest';
import { RELEASE_IDS, Session, query, run } from '../../api';
import { errorsOf } from '../../api/testing';
import { FLOAT_FORMATS } from '../../formats';

function sessionOf(source, { release = 'llvm-2026-07', scaleReading = 'value', kind = 'automatic' } = {}) {
  const setting = { functionId: 'f', name: '%x', source: { kind }, shape: null, edits: [] };
  return new Session({ source, release, scaleReading, functionId: 'f', seed: 3, inputs: { arguments: [setting] } });
}

const passing = (type) => `func.func @f(%x: ${type}) -> ${type} {\n  return %x : ${type}\n}`;
const constantOf = (session, valueId = '%x') => query(session, 'valueAsConstant', { valueId });

function expectRoundTrip(type, release, kind) {
  const session = sessionOf(passing(type), { release, kind });
  const source = `func.func @f() -> ${type} {\n  ${constantOf(session)}\n  return %x : ${type}\n}`;
  expect(errorsOf(source, release), source.slice(0, 200)).toEqual([]);
  const [back, given] = [sessionOf(source, { release }), session].map((side) => side.value('%x').tensor);
  expect([[...back.codes].join(), back.scales], type).toEqual([[...given.codes].join(), given.scales]);
}

describe('a value as a constant', () => {
  const integers = ['i1', 'i4', 'i8', 'ui8', 'i16', 'i32', 'i48', 'i64', 'index', '!tosa.mxint8'];
  const quantized = ['!quant.uniform<i8:f32, 0.5:3>', '!quant.uniform<u8:f32, 0.5:128>'];
  const blocks = ['f4E2M1FN', 'f6E2M3FN', 'f6E3M2FN', 'f8E4M3FN', 'f8E5M2', '!tosa.mxint8'].map(
    (name) => `!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:${name}>`,
  );

  it.each(RELEASE_IDS)('gives the same bits back in every type of %s', (release) => {
    const elements = [...FLOAT_FORMATS.map(({ name }) => name), ...integers, ...quantized, ...blocks];
    const shaped = elements.flatMap((element) => [`tensor<2x32x${element}>`, `tensor<8x32x${element}>`]);
    const others = ['f16', 'i1', 'i64', 'index', 'tensor<f32>', 'vector<4xbf16>', 'tensor<0xf32>', '!tosa.shape<2>'];
    const types = [...shaped, ...others].filter((type) => errorsOf(passing(type), release).length === 0);
    expect(types.length).toBeGreaterThan(55);
    for (const type of types) for (const kind of ['automatic', 'every-code']) expectRoundTrip(type, release, kind);
  });

  it('keeps NaN payloads and the sign of zero', () => {
    const line = '%x = arith.constant dense<[0x7FA00001, 0xFFC12345, -0.000000e+00]> : tensor<3xf32>';
    expect(constantOf(sessionOf(`func.func @f() {\n${line}\nreturn\n}`))).toBe(line);
  });

  it('follows the dialect of the function and the spelling of the release', () => {
    const source = `func.func @f() {
      %c = arith.constant dense<[-1, 2]> : tensor<2xi32>
      %x = tosa.abs %c : (tensor<2xi32>) -> tensor<?xi32>
      return
    }`;
    expect(constantOf(sessionOf(source, { release: 'llvm-22' }))).toBe(
      '%x = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>',
    );
    expect(constantOf(sessionOf(source, { release: 'llvm-2026-11' }))).toContain('tosa.const values(dense<[1, 2]>');
  });

  it('names one of several results so that it can be defined', () => {
    const source = 'func.func @f() {\n%c = arith.constant 200 : i8\n%0:2 = arith.mului_extended %c, %c : i8\nreturn\n}';
    expect(constantOf(sessionOf(source), '%0#0')).toBe('%v0_0 = arith.constant 64 : i8');
  });

  it('is hex when large, and refused past the limit', () => {
    expect(constantOf(sessionOf(passing('tensor<128xf16>')))).toMatch(/dense<"0x[\dA-F]{512}">/);
    expect(() => constantOf(sessionOf(passing('tensor<1048577xi8>')))).toThrow('past the limit of 1,048,576');
  });
});

describe('a run as a test', () => {
  const testOf = (source, options) => query(sessionOf(source, options), 'runAsTest', {});

  it('holds the callees, the inputs and the results, and nothing else', () => {
    const text = testOf(
      `// CHECK: stale
      func.func @broken() { %0 = arith.addi }
      func.func @test(%a: tensor<?xi8>) -> tensor<?xi8> {
        %b = arith.addi %a, %a : tensor<?xi8>
        return %b : tensor<?xi8>
      }
      func.func @f(%x: tensor<?xi8>) -> tensor<?xi8> {
        %y = call @test(%x) : (tensor<?xi8>) -> tensor<?xi8>
        return %y : tensor<?xi8>
      }`,
      { release: 'llvm-22' },
    );
    expect(text).toMatch(/^\/\/ RUN: narrowcast run %s --release llvm-22 --scale-reading value --function test_ /);
    expect(text).not.toMatch(/stale|broken/);
    expect(errorsOf(text, 'llvm-22')).toEqual([]);
    const [first, second] = JSON.parse(/dense<(.*?)>/.exec(text)[1]).map((x) => ((2 * x) << 24) >> 24);
    expect(text).toContain(`// CHECK-SAME: "values":["${first}","${second}"]`);
  });

  it('leaves undefined elements unchecked', () => {
    const text = testOf(`func.func @f() -> vector<2xi8> {
      %c = arith.constant dense<[0, 3]> : vector<2xi8>
      %q = arith.divsi %c, %c : vector<2xi8>
      return %q : vector<2xi8>
    }`);
    expect(text).toContain('"values":["{{[^"]*}}","1"]');
  });

  it('turns no name or string into a command', () => {
    const text = testOf(
      'func.func @f(%RUN: f32) -> f32 attributes {a = "\\" RUN: echo CHECK-NOT: 1"} { return %RUN : f32 }',
    );
    expect(text.match(/RUN:|CHECK-NOT:/g)).toEqual(['RUN:']);
    expect(run(text).problems).toEqual([]);
  });

  it.each(['?xindex', '*xf32', '?x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>'])(
    'takes an argument of %s',
    (type) => {
      expect(run(testOf(passing(`tensor<${type}>`))).problems).toEqual([]);
    },
  );

  it('says why there is none', () => {
    expect(() => testOf(passing('vector<2xsi16>'))).toThrow('no constant op gives vector<2xsi16>');
    expect(() => testOf('func.func @f(%x: f32) { return }')).toThrow('returns nothing');
    expect(() => testOf(passing('tensor<300000xi8>'))).toThrow('600,000 elements are past the limit');
  });
});
