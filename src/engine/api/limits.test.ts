import { expect, test } from 'vitest';
import { LIMITS, check, inspect, run } from '.';

const nested = (open, inner, close) => open.repeat(50_000) + inner + close.repeat(50_000);
const inFunction = (body, parameters = '') => `func.func @f(${parameters}) {\n${body}\nreturn\n}`;
const splat = (name, type) => `${name} = arith.constant dense<1> : tensor<${type}>`;
const HUGE = '100000x100000xi8';

test.each([
  ['regions', nested('module {', '', '}'), '256 levels'],
  ['types', inFunction('', `%x: ${nested('tuple<', 'f32', '>')}`), '256 levels'],
  ['literals', inFunction(`%c = arith.constant dense<${nested('[', '1', ']')}> : tensor<1xi8>`), '256 levels'],
  ['digits', inFunction(`%c = arith.constant ${'9'.repeat(10_001)} : i32`), '10000 digits'],
  ['the text', ' '.repeat(LIMITS.sourceLength + 1), '32 MB'],
  ['an argument', inFunction('', `%x: tensor<${HUGE}>`), '67108864 elements'],
  ['a splat', inFunction(splat('%c', HUGE)), '67108864 elements'],
  [
    'a result',
    inFunction(
      `%c = tosa.bitwise_or %a, %b : (tensor<100000x1xi8>, tensor<1x100000xi8>) -> tensor<${HUGE}>`,
      '%a: tensor<100000x1xi8>, %b: tensor<1x100000xi8>',
    ),
    '67108864 elements',
  ],
  [
    'all tensors',
    inFunction(`${['%a', '%b'].map((name) => splat(name, '67108864xi64')).join('\n')}
      %c = arith.addi %a, %b : tensor<67108864xi64>`),
    '1 GiB',
  ],
  ['recursion', inFunction('call @f() : () -> ()'), '256'],
])('%s past the limit', (_, source, limit) => {
  expect(run(source).problems[0].message).toContain(`limit of ${limit}`);
});

test('the library does not list a result that would exhaust the heap', () => {
  const type = 'tensor<8388608xi8>';
  const source = `func.func @f() -> ${type} { ${splat('%c', '8388608xi8')} return %c : ${type} }`;
  expect(run(source).runs[0].error).toContain('limit of 4194304 listed elements');
});

test('a check does not spell out a huge splat', () => {
  const shape = '!tosa.shape<2000000000>';
  const source = inFunction(
    `%s = tosa.const_shape {values = dense<1> : tensor<2000000000xindex>} : () -> ${shape}
     %r = tosa.resize %x, %s, %s, %s {mode = BILINEAR} : (tensor<1x1x1x1xf32>, ${shape}, ${shape}, ${shape}) -> tensor<1x1x1x1xf32>`,
    '%x: tensor<1x1x1x1xf32>',
  );
  expect(check(source, { release: 'llvm-22' }).problems[0].message).toContain('limit of 65536');
});

test.each([
  ['in one line', `// RUN: mlir-opt ${'a'.repeat(20_000_000)} -tosa-validate`],
  ['continued', `${'// RUN: a \\\n'.repeat(2000)}// RUN: -tosa-validate`],
])('a RUN line that is too long, %s, is not read in part', (_, source) => {
  const inspection = inspect({ source, release: 'llvm-22', target: { kind: 'from-text' } });
  for (const { problems } of [check(source), inspection])
    expect(problems).toMatchObject([{ message: 'the RUN line is past the limit of 16384 characters' }]);
});

test('pieces are read up to their limit', () => {
  const problemsOf = (count) => check('// -----\n'.repeat(count - 1), { flags: { splitInputFile: true } }).problems;
  expect(problemsOf(100_000)).toEqual([]);
  expect(problemsOf(100_001)[0].message).toContain('limit of 100000 pieces');
});

test('errors are counted over all pieces', () => {
  const source = `${'a.b\n'.repeat(500)}// -----\n`.repeat(250);
  expect(check(source, { flags: { splitInputFile: true } }).problems[0].message).toContain('errors past the limit');
});

test('comments of any length are read', () => {
  const flags = { verifyDiagnostics: true };
  expect(check(`// ${'expected-error {{a '.repeat(100_000)}`, { flags }).problems).toEqual([]);
  expect(check(`${'// expected-error@below {{unknown}}\n'.repeat(50_000)}what`, { flags }).problems).toEqual([]);
});
