import { expect, test } from 'vitest';
import { check } from '.';

const redefinition = (comment) => `func.func @f() {
  %c = arith.constant 1 : i8 ${comment}
  %c = arith.constant 1 : i8 // expected-error {{redefinition of SSA value}}
  return
}`;

test.each([
  ['a note that is met', redefinition('// expected-note {{previously defined}}'), []],
  ['a note that no comment asks for', redefinition(''), [/^2: .*want an expected-note for "previously defined here"/]],
  [
    'a note that we do not give',
    '// expected-note@+1 {{elsewhere}}\nmodule {}',
    [/^1: .*note "elsewhere" is not checked/],
  ],
  ['a warning', 'module {} // expected-warning {{odd}}', [/^1: .*warning "odd" is not checked/]],
  ['a remark', 'module {} // expected-remark-re {{{{.*}}}}', [/^1: .*remark .* is not checked/]],
])('%s does not fail a test, and what is left open is named', (_, source, patterns) => {
  const { problems, unchecked } = check(source, { flags: { verifyDiagnostics: true } });
  expect(problems).toEqual([]);
  expect(unchecked.map(({ range, message }) => `${range.start.line}: ${message}`)).toEqual(
    patterns.map((pattern) => expect.stringMatching(pattern)),
  );
});

test('an error does not meet a comment of another kind', () => {
  const { problems } = check('what // expected-warning {{unknown}}', { flags: { verifyDiagnostics: true } });
  expect(problems).toMatchObject([{ stage: 'parse' }]);
});
