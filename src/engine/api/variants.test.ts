import { expect, test } from 'vitest';
import { check, formatText, run } from '.';

const TEXT = `// RUN: mlir-opt %s \\
// RUN:   -split-input-file
func.func @good() -> f16 {
  // A comment.
  %0 = arith.constant 1.5 : f16
  return %0 : f16
}
// -----
func.func @bad() -> f16 {
  return %missing : f16
}
`;

const VARIANTS = {
  plain: TEXT,
  CRLF: TEXT.replaceAll('\n', '\r\n'),
  'a lone CR': TEXT.replaceAll('\n', '\r'),
  'a byte-order mark': `\uFEFF${TEXT}`,
  tabs: TEXT.replaceAll('  ', '\t\t'),
  'no final newline': TEXT.trimEnd(),
  'non-ASCII comments and names': TEXT.replace('A comment', 'Größe ≈ 𝟙').replace('@good', '@"größe"'),
};

test.each(Object.entries(VARIANTS))('%s gives the same values, lines and columns', (_, source) => {
  expect(check(source).problems.map(({ range }) => range.start)).toEqual([{ line: 10, column: 10 }]);
  expect(run(source, { split: true }).runs[0].results[0].values).toEqual(['1.5']);
});

test.each(['CRLF', 'a lone CR'])('formatting keeps lines that end in %s', (name) => {
  expect(formatText({ source: VARIANTS[name], release: 'llvm-22' })).toEqual([]);
});

test('UTF-16 is refused with its cause', () => {
  const encodings = [TEXT, `\uFEFF${TEXT}`].map((text) => Buffer.from(text, 'utf16le'));
  for (const bytes of [...encodings, ...encodings.map((little) => Buffer.from(little).swap16())]) {
    expect(check(bytes.toString()).problems).toMatchObject([{ message: 'the text is in UTF-16; save it as UTF-8' }]);
  }
});

test("a terminal's colour codes are named", () => {
  expect(check('\x1b[32mmodule\x1b[0m {}').problems[0].help).toContain('colour code');
});
