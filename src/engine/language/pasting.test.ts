import { describe, expect, test } from 'vitest';
import { applyEdits, inspect, quickFixes, run, tidy } from '../api';

const release = 'llvm-2026-07';
const lines = (...rows) => rows.flat().join('\n');
const tidied = (...rows) => tidy({ source: lines(...rows), release }).source;
const codeOf = (source) => source.split('\n').filter((line) => !/^\s*(?:\/\/(?! -----$)|$)/.test(line));

/** The lines that are no comments, once the tidied text has run. It is the same with CRLF, and a second time. */
function ran(...rows) {
  const source = tidied(...rows);
  const { runs, problems } = run(source, { split: true });
  expect(problems, source).toEqual([]);
  expect(runs).not.toEqual([]);
  expect(tidied(source)).toBe(source);
  expect(codeOf(tidied(lines(...rows).replaceAll('\n', '\r\n')).replaceAll('\r', ''))).toEqual(codeOf(source));
  return codeOf(source);
}

const NEGATE = '  %0 = arith.negf %a : f32';
const named = (name) => [`func.func @${name}(%a: f32) -> f32 {`, NEGATE, '  return %0 : f32', '}'];
const [F, FRAGMENT] = [named('f'), named('fragment')];

describe('a fragment', () => {
  test.each([
    [[NEGATE.trim()]],
    [[`      ${NEGATE}`]],
    [[NEGATE, '  return %0 : f32', '}']],
    [['^bb0(%a: f32, %out: f32):', NEGATE, '  scf.yield %0 : f32']],
  ])('%j is wrapped', (rows) => {
    expect(ran(rows)).toEqual(FRAGMENT);
  });

  test('takes what nothing defines, returns what nothing uses, and keeps comments and aliases', () => {
    const source = tidied(
      '!t = tensor<4xf32>',
      '%q = arith.scaling_truncf %x, %7#1 : !t, tensor<4xf8E8M0FNU> to tensor<4xf4E2M1FN> // narrow',
      '...',
      '%n = tosa.abs %x : (!t) -> !t',
      '%m = tosa.abs %n : (!t) -> !t // last',
    );
    expect(source.split('\n')[1]).toBe(
      'func.func @fragment(%x: tensor<4xf32>, %from7_1: tensor<4xf8E8M0FNU>) -> (tensor<4xf4E2M1FN>, tensor<4xf32>) {',
    );
    expect(source).toMatch(/\/\/ narrow\n {2}\/\/ \.{3}\n.*\n.* \/\/ last\n {2}return %q, %m :/);
    expect(run(source).problems).toEqual([]);
  });

  test('keeps its names apart from those of a function beside it', () => {
    expect(ran(NEGATE, FRAGMENT)).toEqual([...named('fragment2'), ...FRAGMENT]);
  });

  test('gets constants for the shapes that it lacks', () => {
    const code = ran(
      '%0 = tosa.reshape %x, %shape : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>',
      '%1 = tosa.tile %0, %times : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x3xf32>',
      '%2 = tosa.slice %1, %start, %size : (tensor<4x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xf32>',
      '%3 = tosa.pad %2, %pad, %with : (tensor<1x2xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<2x5xf32>',
    );
    expect(code.flatMap((line) => /dense<(.*?)>/.exec(line)?.[1] ?? [])).toEqual([
      '[2, 3]',
      '[2, 1]',
      '[0, 0]',
      '[1, 2]',
      '[0, 1, 0, 3]',
    ]);
  });

  test('may hold regions and unknown ops', () => {
    expect(
      ran(
        '%h = acme.read %port',
        '%r = scf.if %c -> f32 {',
        'scf.yield %h : f32',
        '} else {',
        'scf.yield %y : f32',
        '}',
      )[0],
    ).toBe('func.func @fragment(%port: !unknown.type, %c: i1, %y: f32) -> f32 {');
  });

  test.each([
    '',
    'Hello, world.',
    lines(F),
    'util.global private @g = 1 : i32',
    `// expected-error@+1 {{undeclared}}\n${NEGATE}`,
  ])('is not seen in %j', (source) => expect(tidy({ source, release })).toEqual({ source, notes: [] }));
});

test.each([
  ['', '%a: f32'],
  ['%b: i8 {acme.mark = (i1) -> i1}', '%b: i8 {acme.mark = (i1) -> i1}, %a: f32'],
])('a quick fix makes an undefined value an argument after (%s)', (before, after) => {
  const program = { source: lines(F).replace('%a: f32', before), release, target: { kind: 'none' } };
  const [[fix]] = quickFixes(program, undefined, inspect(program).problems);
  expect([fix.title, applyEdits(program.source, fix.edits)]).toEqual([
    'Make %a an argument',
    lines(F).replace('%a: f32', after),
  ]);
});

describe('a diff', () => {
  const marked = (mark, rows) => rows.map((row) => mark + row);
  const file = (name) => [
    `diff --git a/${name} b/${name}`,
    'index 12ab..34cd 100644',
    `--- a/${name}`,
    `+++ b/${name}`,
  ];
  const HUNK = [
    '@@ -8,3 +8,8 @@ func.func @old(%a: f32',
    ...marked(' ', named('old').slice(1)),
    '+',
    ...marked('+', F),
  ];
  const patch = (...files) => [
    `From ${'a1'.repeat(20)} Mon Sep 17 00:00:00 2001`,
    'Subject: [PATCH] Fold negf',
    '',
    '```mlir',
    ...named('quoted'),
    '```',
    '- a point',
    '---',
    ' a.mlir | 5 +++++',
    ...files.flat(),
    '-- ',
    '2.43.0',
    '',
  ];

  test('may be a whole patch, or a series', () => {
    const first = patch(file('Fold.cc'), '@@ -1,1 +1,2 @@', ' }', '+int x;', file('a.mlir'), HUNK);
    expect(ran(first)).toEqual(F);
    expect(ran(first, patch(file('b.mlir'), HUNK))).toEqual([...F, '// -----', ...F]);
  });

  test('loses the ends of the functions around the change', () => {
    expect(ran(HUNK, ' ', marked(' ', named('next').slice(0, 2)))).toEqual(F);
    expect(ran(HUNK, ' }')).toEqual(F);
    expect(ran('@@ -1,2 +1,6 @@', ` ${NEGATE}`, '+  return', '+}', marked('+', F.slice(0, -1)), ' }')).toEqual(F);
  });

  test('within a function gives a fragment', () => {
    expect(
      ran('@@ -1,2 +1,2 @@', ' func.func @f(%a: f32)', '     -> f32 {', '-  %0 = math.absf %a : f32', `+${NEGATE}`),
    ).toEqual(FRAGMENT);
  });

  test.each(['    ', '\t'])('may be indented by %j, amid prose', (margin) => {
    expect(ran('Try this:', '', marked(margin, [...file('a.mlir'), ...HUNK]), '', 'Thanks, Ann')).toEqual(F);
    expect(ran(marked(`${margin}+`, F))).toEqual(F);
  });
});

describe('a comment', () => {
  const ERRORS = ["a.mlir:2:8: error: 'arith.negf' op is wrong", NEGATE, '       ^'];
  const fenced = (rows, language = '') => ['```' + language, ...rows, '```'];

  test.each(['', 'mlir', 'text'])('keeps errors and output fenced as %j as comments', (language) => {
    const rows = [fenced(F), 'I ran', fenced(['mlir-opt a.mlir']), 'and got', fenced(ERRORS, language), fenced(['2'])];
    expect(ran(...rows)).toEqual(F);
    expect(tidied(...rows)).toContain(`// ${ERRORS[0]}`);
  });

  test("may show the program in a shell's output", () => {
    expect(
      ran(fenced(['$ git describe', 'v1', '$ cat a.mlir', ...F, '$ mlir-opt a.mlir', ...ERRORS], 'console')),
    ).toEqual(F);
  });

  test('may show one function twice', () => {
    expect(ran(fenced(F), 'becomes', fenced(F))).toEqual([...F, '// -----', ...F]);
  });
});
