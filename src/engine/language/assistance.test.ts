import { describe, expect, test } from 'vitest';
import { RELEASE_IDS, Session, applyEdits, complete, definition, hover, inspect, query, quickFixes } from '../api';
import { run } from '../api/run';
import { errorsOf } from '../api/testing';

/** Asks at the `|` in a text. */
function askAt(ask, marked, release = 'llvm-2026-07') {
  const before = marked.slice(0, marked.indexOf('|')).split('\n');
  return ask({ source: marked.replace('|', ''), release }, { line: before.length, column: before.at(-1).length + 1 });
}

const T = 'tensor<4x8xf16>';
const inFunction = (body) => `func.func @f(%x: ${T}) -> ${T} {\n  ${body}\n  return %x : ${T}\n}\n`;

describe('hover', () => {
  const words = (marked, release) => {
    const { heading, paragraphs } = askAt(hover, marked, release);
    return [heading, ...paragraphs].join('\n');
  };

  test('of a value gives its type and its role, with CRLF too', () => {
    const source = inFunction(`%0 = tosa.abs %|x : (${T}) -> ${T}`).replaceAll('\n', '\r\n');
    expect(words(source)).toBe(`%x : ${T}\nArgument 0; here the operand 'input1'.`);
  });

  test('of an op that the release lacks says which has it', () => {
    expect(words(inFunction('%0 = tosa.arg|min %x axis(0)'), 'llvm-22')).toContain('In only llvm-2026-11.');
  });

  test('of an element type gives the facts of its format', () => {
    expect(words('func.func private @f(tensor<2x8xf8E4|M3FN>)')).toMatch(
      /^f8E4M3FN\n.*4 exponent \(bias 7\), 3 mantissa.\nLargest 448,/,
    );
  });

  test('of an attribute gives its cases and default', () => {
    expect(words(inFunction(`%0 = tosa.maximum %x, %x {nan_|mode = IGNORE} : (${T}, ${T}) -> ${T}`))).toContain(
      'Optional, PROPAGATE by default. Cases: PROPAGATE, IGNORE.',
    );
  });

  test('of a comment gives nothing', () => {
    expect(askAt(hover, inFunction('// f3|2'))).toBeUndefined();
  });
});

test.each([
  ['a value', inFunction(`%0 = tosa.abs %|x : (${T}) -> ${T}`), { line: 1, column: 14 }],
  ['an alias', '\n!t = f32\nfunc.func private @f(!|t)', { line: 2, column: 1 }],
  [
    'a symbol',
    'func.func @f() {\n  call @|g() : () -> ()\n  return\n}\nfunc.func private @g()',
    { line: 5, column: 19 },
  ],
])('finds the definition of %s', (_, marked, start) => {
  expect(askAt(definition, marked).start).toEqual(start);
});

describe('completion', () => {
  const labels = (body, release) => askAt(complete, inFunction(body), release).suggestions.map(({ label }) => label);
  const filled = (snippet) => snippet.replace(/\$\{\d+:([^}]*)\}/g, '$1').replace(/\\(.)/g, '$1');
  const find = (body, label, release) =>
    askAt(complete, inFunction(body), release).suggestions.find((each) => each.label === label);

  test("fills an op in with the values at hand, in the release's spelling", () => {
    const types = `: (${T}) -> tensor<4xi32>`;
    expect(filled(find('tosa.arg|', 'tosa.argmax').snippet)).toBe(`%argmax = tosa.argmax %x {axis = 1 : i32} ${types}`);
    expect(filled(find('%i = tosa.arg|', 'tosa.argmax', 'llvm-2026-11').snippet)).toBe(
      `tosa.argmax %x axis(1) ${types}`,
    );
  });

  test.each(RELEASE_IDS)('gives ops that lack at most their inputs in %s', (release) => {
    const ops = askAt(complete, inFunction('|'), release).suggestions.filter(({ label }) =>
      /^(?:arith\.|tosa\.(?!var|yield))/.test(label),
    );
    const errors = ops.map(({ snippet, linesAbove }) =>
      errorsOf(inFunction([...linesAbove, filled(snippet)].join('\n')), release),
    );
    expect(new Set(errors.flat())).toEqual(new Set(['use of undeclared SSA value name']));
    expect(errors.filter((found) => found.length === 0).length).toBeGreaterThan(50);
  });

  test.each(['5xf16', '4x6xbf16', '2x3x4x5xf32', '?x7x3xi8'])(
    'reduces and rearranges the value at hand, a %s',
    (sizes) => {
      const around = (body) => `func.func @f(%x: tensor<${sizes}>) {\n  ${body}\n  return\n}`;
      const ops = askAt(complete, around('|')).suggestions.filter(({ label }) =>
        /^tosa\.(?:reduce_[mps]\w+|argmax|concat|pad|reshape|reverse|slice|tile|transpose|dim)$/.test(label),
      );
      expect(ops).toHaveLength(13);
      for (const { snippet, linesAbove } of ops) {
        const source = around([...linesAbove, filled(snippet)].join('\n'));
        expect.soft(filled(snippet)).toMatch(/= \S+ %x\b/);
        expect.soft(run(source).runs, source).toMatchObject([{ results: [] }]);
      }
    },
  );

  test.each([
    [`%0 = tosa.mu| %x, %x : (${T}, ${T}) -> ${T}`, 0],
    [`%0 = tosa.m|aximum %x, %x : (${T}, ${T}) -> ${T}`, 'aximum'.length],
    [`%0 = tosa.mu|\n    %x, %x : (${T}, ${T}) -> ${T}`, 0],
  ])('changes only the name in %j', (body, following) => {
    expect(askAt(complete, inFunction(body)).following).toBe(following);
    expect(find(body, 'tosa.mul')).toEqual({ kind: 'op', label: 'tosa.mul', documentation: expect.any(String) });
  });

  test.each([' // later', `\n  %1 = tosa.abs %x : (${T}) -> ${T}`])('fills in a whole op before %j', (rest) => {
    expect(filled(find(`%0 = tosa.ab|${rest}`, 'tosa.abs').snippet)).toBe(`tosa.abs %x : (${T}) -> ${T}`);
  });

  test('offers the values in scope, the latest first', () => {
    expect(
      labels(`%a = tosa.abs %x : (${T}) -> ${T}\n  %b = tosa.abs %|\n  %c = tosa.abs %x : (${T}) -> ${T}`),
    ).toEqual(['%a', '%x']);
  });

  test('offers element types after the sizes, as far as the release has them', () => {
    const body = `%0 = tosa.cast %x : (${T}) -> tensor<4x8xf8|`;
    expect(askAt(complete, inFunction(body)).typed).toBe(2);
    expect(labels(body)).toContain('f8E5M3FNU');
    expect(labels(body, 'llvm-22')).not.toContain('f8E5M3FNU');
  });

  test('offers the attributes not yet given, and their cases', () => {
    expect(labels('%0 = tosa.argmax %x {axis = 1 : i32, |')).toEqual(['nan_mode']);
    expect(labels('%0 = tosa.argmax %x {nan_mode = |')).toEqual(['PROPAGATE', 'IGNORE']);
    expect(labels('%0 = tosa.argmax %x axis(1) nan_mode<|', 'llvm-2026-11')).toEqual(['PROPAGATE', 'IGNORE']);
    expect(find('%0 = tosa.argmax %x a|', 'axis', 'llvm-2026-11').snippet).toBe('axis($1)');
  });

  test('offers types where one comes next, and nothing in data or a comment', () => {
    expect(labels('%0 = arith.extf %x : |')).toEqual(expect.arrayContaining([T, 'bf16']));
    expect(labels('%0 = arith.constant dense<|')).toEqual([]);
    expect(labels('// tosa.|')).toEqual([]);
  });
});

describe('quick fixes', () => {
  /** Applies the first fix of the first problem, which must leave none. */
  function mend(source, { release = 'llvm-2026-07', target = { kind: 'from-text' } } = {}) {
    const program = { source, release, target };
    const inspection = inspect(program);
    const [[fix]] = quickFixes(program, inspection.target, inspection.problems);
    const mended = { release, source: applyEdits(source, fix.edits ?? []), target: fix.target ?? target };
    expect(inspect(mended).problems).toEqual([]);
    return { ...mended, title: fix.title };
  }

  test('correct a result type with its uses, the return and the function, keeping aliases', () => {
    const program = (type) => `!e = f16
func.func @f(%x: tensor<2x3x!e>) -> (i1 {my.a = 1}, ${type} {my.b}) {
  %t = arith.constant true
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3x!e>) -> ${type}
  %1 = tosa.cast %0 : (${type}) -> tensor<?x?xf32>
  return %t, %0 : i1, ${type}
}`;
    expect(mend(program('tensor<2x3x!e>')).source).toBe(program('tensor<3x2x!e>'));
  });

  test('carry a changed type to its use, and to the function', () => {
    const program = (used, declared) =>
      `func.func @f(%x: f32) -> ${declared} {\n  %0 = arith.truncf %x : f32 to bf16\n  return %0 : ${used}\n}`;
    expect(mend(program('f16', 'f16')).source).toBe(program('bf16', 'bf16'));
    expect(mend(program('bf16', 'f16')).source).toBe(program('bf16', 'bf16'));
  });

  test("add a literal's dot", () => {
    expect(mend(inFunction('%0 = arith.constant 3 : f32')).source).toContain('3.0 : f32');
  });

  test('use NEAREST_NEIGHBOR for a block-scaled resize', () => {
    const type = 'tensor<1x1x1x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>';
    const { source } = mend(`func.func @f(%x: ${type}) {
  %s = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %z = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %s, %z, %z {mode = BILINEAR} : (${type}, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> ${type}
  return
}`);
    expect(source).toContain('{mode = NEAREST_NEIGHBOR}');
  });

  test("rewrite ops in the release's spelling", () => {
    const source = inFunction(`%0 = tosa.argmax %x axis(1) : (${T}) -> tensor<4xi32>`);
    expect(mend(source, { release: 'llvm-22' }).source).toContain('{axis = 1 : i32}');
  });

  const TO_FP8 = inFunction(`%0 = tosa.cast %x : (${T}) -> tensor<4x8xf8E4M3FN>`);
  const VALIDATE = '-tosa-validate=strict-op-spec-alignment';

  test.each([
    `-tosa-attach-target="profiles=pro_fp" ${VALIDATE}`,
    `--tosa-attach-target=profiles=pro_fp ${VALIDATE}`,
    VALIDATE,
  ])('enable an extension on the RUN line: %s', (flags) => {
    const { title, source } = mend(`// RUN: mlir-opt %s ${flags} | FileCheck %s\n${TO_FP8}`);
    expect(title).toBe('Enable fp8e4m3 on the RUN line');
    expect(source).toContain(`extensions=fp8e4m3" ${VALIDATE} | FileCheck %s\n`);
  });

  test("enable an extension in the module's attribute", () => {
    const env =
      '#tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [bf16]>';
    expect(mend(`module attributes {tosa.target_env = ${env}} {\n${TO_FP8}}`).source).toContain(
      'extensions = [bf16, fp8e4m3]>',
    );
  });

  test('raise the version of a chosen target', () => {
    const target = {
      kind: 'chosen',
      target: { version: '1.0', level: '8k', profiles: ['pro_fp'], extensions: [] },
      options: { strict: true, allowInvalidTypes: false, checkSignatures: false },
    };
    const mended = mend(inFunction(`%0 = tosa.argmax %x {axis = 1 : i32} : (${T}) -> tensor<4xi64>`), { target });
    expect(mended.title).toBe('Raise the version to 1.1.draft and enable int64');
  });
});

test('hints give tiny results in full and the range of others, on the last line of the op', () => {
  const source = `func.func @f() {
  %a = arith.constant 0.1 : f8E4M3FN
  %b = arith.constant dense<[1.0, -2.5, 0x7FC00000, 8.0, 0.0]>
    : tensor<5xf32>
  %c = arith.constant dense<[1, 2]> : tensor<2xi8>
  %d = arith.muli %c, %c : tensor<2xi8>
  return
}`;
  const session = new Session({ source, release: 'llvm-22', scaleReading: 'value', functionId: null, seed: 0 });
  expect(query(session, 'lineHints', { from: 1, to: 9 })).toEqual([
    { line: 2, text: '0.1015625 · 36.1 dB' },
    { line: 4, text: '-2.5 … 8, 1 nan' },
    { line: 6, text: '[1, 4]' },
  ]);
  expect(query(session, 'lineHints', { from: 5, to: 9 })).toHaveLength(1);
});
