import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdits, cleanUp, formatText, inspect, respellText } from '../api';
import { errorsOf } from '../api/testing';

const release = 'llvm-2026-07';
const format = (source) => applyEdits(source, formatText({ source, release }));
const respell = (source, spelling) => applyEdits(source, respellText({ source, release }, spelling).edits);
const lines = (...rows) => rows.join('\n');

const TIDY = `// RUN: mlir-opt %s -split-input-file
!row = tensor<2xf32>

func.func @pick(%flag: tensor<i1>, %x: !row) -> !row {
  // Kept   as written.
  %table = "tosa.const"() <{values = dense<[ 1.0,
                                            -2.5]> : !row}> : () -> !row
  %chosen = tosa.cond_if %flag (%a = %x) : tensor<i1> (!row) -> !row {
  ^bb0(%a: !row):
    tosa.yield %a : !row // first
  } else {
  ^bb0(%a: !row):
    tosa.yield %a : !row
  }
  return %chosen : !row
}

// -----

func.func @sum(%a: i32) -> i1 {
  %pair:2 = arith.addui_extended %a, %a : i32, i1
  return %pair#1 : i1
}
`;

describe('formatting', () => {
  test('leaves tidy text alone, whatever ends its lines', () => {
    expect(format(TIDY)).toBe(TIDY);
    const crlf = TIDY.replaceAll('\n', '\r\n');
    expect(format(crlf)).toBe(crlf);
  });

  test('indents regions, labels and comments', () => {
    const flattened = TIDY.replace(/^ {2,4}(?=\S)/gm, '').replace('  -2.5', '-2.5');
    expect(format(flattened)).toBe(TIDY);
  });

  test('spaces tokens and gives each op a line', () => {
    expect(format('func.func @f( %a : f32 )->f32{ %0=arith.addf   %a,%a:f32 return %0:f32 }')).toBe(
      lines('func.func @f(%a: f32) -> f32 {', '  %0 = arith.addf %a, %a : f32', '  return %0 : f32', '}'),
    );
  });

  test('keeps every line where an expected-error counts them', () => {
    const source = lines(
      '// expected-error@+3 {{cast incompatible}}',
      '',
      '',
      'func.func @f(%a: f32) { %0=arith.extf %a : f32 to i8 return }',
    );
    const formatted = format(source);
    expect(formatted).toBe(source.replace('%0=', '%0 = '));
  });

  test('leaves a broken op alone and formats the others', () => {
    const source = lines(
      'func.func @f(%a: f32) {',
      '     %0=arith.addf   %a %a:f32',
      '%1=arith.negf %a:f32',
      'return',
      '}',
    );
    expect(format(source)).toBe(
      lines('func.func @f(%a: f32) {', '     %0=arith.addf   %a %a:f32', '  %1 = arith.negf %a : f32', '  return', '}'),
    );
  });

  test('changes nothing but blanks, and no verdict, however the text is damaged', () => {
    const damage = fc.tuple(
      fc.nat(TIDY.length),
      fc.nat(6),
      fc.constantFrom('', ' ', '\n', '"', '{', '}', '// x', '>', '\r'),
    );
    const verdict = (source) => inspect({ source, release, target: { kind: 'none' } }).problems.length > 0;
    fc.assert(
      fc.property(fc.array(damage, { maxLength: 3 }), (damages) => {
        const source = damages.reduce(
          (text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut),
          TIDY,
        );
        const formatted = format(source);
        expect(formatted.replace(/\s/g, '')).toBe(source.replace(/\s/g, ''));
        expect(verdict(formatted)).toBe(verdict(source));
      }),
      { seed: 1, numRuns: 80 },
    );
  });
});

describe('spelling', () => {
  const inFunction = (...ops) =>
    lines('#order = array<i32: 1, 0>', 'func.func @f(%x: tensor<2x3xf32>, %s: f32) {', ...ops, 'return', '}');
  const REDUCED = ': (tensor<2x3xf32>) -> tensor<2x1xf32>';
  const TURNED = ': (tensor<2x3xf32>) -> tensor<3x2xf32>';

  test.each([
    [
      `tosa.reduce_max %x {axis = 1 : i32, nan_mode = IGNORE} ${REDUCED}`,
      `tosa.reduce_max %x axis(1) nan_mode<IGNORE> ${REDUCED}`,
    ],
    [
      `tosa.reduce_sum %x {axis = 1 : i32, note = "mine"} ${REDUCED}`,
      `tosa.reduce_sum %x axis(1) {note = "mine"} ${REDUCED}`,
    ],
    [`tosa.transpose %x {perms = array<i32: 1, 0>} ${TURNED}`, `tosa.transpose %x perms([1, 0]) ${TURNED}`],
    [`tosa.transpose %x {perms = #order} ${TURNED}`, `tosa.transpose %x perms(#order) ${TURNED}`],
    [
      'tosa.clamp %x {max_val = 6.0 : f32, min_val = 0.1 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>',
      'tosa.clamp %x min_val(0.1 : f32) max_val(6.0 : f32) : (tensor<2x3xf32>) -> tensor<2x3xf32>',
    ],
    [`tosa.reduce_max %x {axis = 1 : i32} // rows\n  ${REDUCED}`, `tosa.reduce_max %x axis(1) // rows\n  ${REDUCED}`],
  ])('goes there and back: %s', (dictionary, keyword) => {
    const [before, after] = [inFunction(`%0 = ${dictionary}`), inFunction(`%0 = ${keyword}`)];
    expect(respell(before, 'keyword')).toBe(after);
    expect(respell(after, 'dictionary')).toBe(before);
    expect([errorsOf(before, release), errorsOf(after, 'llvm-2026-11')]).toEqual([[], []]);
  });

  test('keeps comments between attributes', () => {
    expect(
      respell(
        inFunction(`%0 = tosa.reduce_max %x {axis = 1 : i32, // rows\n nan_mode = IGNORE} ${REDUCED}`),
        'keyword',
      ),
    ).toContain('axis(1) // rows\n nan_mode<IGNORE> :');
  });

  test('gives a constant the generic form, its only one before the keywords', () => {
    expect(
      respell(inFunction('%0 = tosa.const values(dense<0.1> : tensor<f32>) : () -> tensor<f32>'), 'dictionary'),
    ).toContain('%0 = "tosa.const"() <{values = dense<0.1> : tensor<f32>}> : () -> tensor<f32>');
  });

  test("takes arith's flags out of the braces", () => {
    expect(respell(inFunction('%0 = arith.addf %s, %s {fastmath = #arith.fastmath<nnan>} : f32'), 'keyword')).toContain(
      'arith.addf %s, %s fastmath<nnan> : f32',
    );
  });

  test('leaves what it would damage, and counts it', () => {
    const source = inFunction(
      `%0 = tosa.transpose %x {perms = array<i32: 1, // why\n 0>} ${TURNED}`,
      `%1 = tosa.reduce_sum %x {axis = } ${REDUCED}`,
    );
    expect(respellText({ source, release }, 'keyword')).toEqual({ edits: [], left: 2 });
  });
});

describe('clean-up', () => {
  const CODE = ['func.func @f(%a: f32)', '    -> f32 {', '  return %a : f32', '}'];
  const clean = (...rows) => cleanUp({ source: lines(...rows), release });

  test('keeps the words around a fence as comments', () => {
    expect(clean('Try this:', '```mlir', ...CODE, '```')).toEqual({
      origins: ['Markdown'],
      source: lines('// Try this:', ...CODE),
    });
  });

  test("takes a diff's new side", () => {
    const diff = [
      '--- a/f.mlir',
      '+++ b/f.mlir',
      '@@ -1,4 +1,4 @@',
      ` ${CODE[0]}`,
      ` ${CODE[1]}`,
      '-  return',
      `+${CODE[2]}`,
      ' }',
    ];
    expect(clean(...diff)).toEqual({ origins: ['a diff'], source: lines(...CODE) });
  });

  test('unwraps a diff quoted in an archived mail', () => {
    const quoted = ['// expected-error at +1 {{no}}', ...CODE].map((row) => `> +${row}`);
    expect(clean('Ann wrote:', ...quoted).source).toBe(lines('// Ann wrote:', '// expected-error@+1 {{no}}', ...CODE));
  });

  test("leaves the user's own code above a paste as code", () => {
    expect(clean(...CODE, '```', 'func.func private @g()', '```').source).toBe(
      lines(...CODE, 'func.func private @g()'),
    );
  });

  test('is not offered for sound text, nor for a plain mistake', () => {
    expect(clean('// a\u00A0comment', ...CODE)).toBeUndefined();
    expect(clean('func.func @f(%a: f32)', '-> f32 {', '  retur %a', '}')).toBeUndefined();
  });
});
