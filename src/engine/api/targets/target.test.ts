import { describe, expect, test } from 'vitest';
import {
  RELEASE_IDS,
  compareReleases,
  describeTarget,
  inspect,
  minimalProgram,
  reportOnTarget,
  supportMatrix,
} from '..';

const STRICT = { strict: true, allowInvalidTypes: false, checkSignatures: true };
const chosen = (changes) => ({
  kind: 'chosen',
  target: { version: '1.0', level: '8k', profiles: ['pro_fp'], extensions: [], ...changes },
  options: STRICT,
});
const absOf = (name, element) => `func.func @${name}(%x: tensor<2x${element}>) {
  %0 = tosa.abs %x : (tensor<2x${element}>) -> tensor<2x${element}>
  return
}
`;
const question = (source, changes) => ({
  source,
  release: 'llvm-2026-07',
  target: chosen(),
  functionId: null,
  wholeFile: false,
  ...changes,
});
const needs = ({ requirements }) => requirements.map(({ summary, met }) => `${summary}: ${met}`);

describe('the report on a program', () => {
  const split = `${absOf('half', 'bf16')}// -----\n${absOf('whole', 'i32')}`;

  test("is about the selected function's piece, or about all pieces", () => {
    expect(needs(reportOnTarget(question(split)))).toEqual(['profile pro_fp: true', 'extension bf16: false']);
    const second = reportOnTarget(question(split, { functionId: 'whole' }));
    expect(needs(second)).toEqual(['profile pro_int: false']);
    expect(second.requirements[0].causes[0].ranges[0].start.line).toBe(7);
    expect(reportOnTarget(question(split, { wholeFile: true })).smallest.flags).toContain(
      'profiles=pro_int,pro_fp extensions=bf16',
    );
  });

  test('says why no target accepts an op', () => {
    const { requirements, smallest } = reportOnTarget(question(absOf('f', 'f64')));
    expect(smallest).toBeUndefined();
    expect(requirements[0].causes[0].reason).toContain("'f64' is not legal");
  });

  test("counts only the piece's errors against a release", () => {
    const target = chosen({ extensions: ['bf16'] });
    const counts = (changes) => compareReleases(question(split, { target, ...changes })).map((v) => v.failureCount);
    expect(counts()).toEqual([0, 0, 0, 0]);
    expect(counts({ functionId: 'whole' })).toEqual([1, 1, 1, 1]);
  });

  test('holds a RUN line that a release refuses against every piece', () => {
    const run = '// RUN: mlir-opt %s -tosa-attach-target="extensions=mx_common" -tosa-validate\n';
    const [, llvm22] = compareReleases(question(run + split, { target: { kind: 'from-text' }, functionId: 'whole' }));
    expect(llvm22.firstFailure.message).toContain("Unknown TOSA extension name passed in 'mx_common'");
  });
});

test('a release ignores a chosen extension that it lacks', () => {
  const setting = chosen({ extensions: ['mx_common'] });
  const program = { source: absOf('f', 'f32'), target: setting };
  expect(inspect({ ...program, release: 'llvm-22' }).problems).toEqual([]);
  expect(describeTarget('llvm-22', setting.target, STRICT).contradiction).toBeUndefined();
  expect(describeTarget('llvm-2026-07', setting.target, STRICT).contradiction).toContain('1.1.draft');
});

test("the matrix names what each of a row's types belongs to", () => {
  const { typeNames } = supportMatrix('llvm-2026-07');
  expect(typeNames.get('tosa.avg_pool2d')).toEqual(['input', 'input_zp', 'output_zp', 'acc_type', 'output']);
  expect(typeNames.get('tosa.select')).toEqual(['input2', 'input3', 'output']);
});

test.each(RELEASE_IDS)(
  'in %s, rows of the matrix open a program that its target accepts and that meets the row',
  (release) => {
    const rows = supportMatrix(release).rows.filter((row) => row.hasProgram);
    const lastOfEachOp = new Map(rows.map((row) => [row.op, row])).values();
    for (const { op, types, needs: conditions } of lastOfEachOp) {
      const program = minimalProgram(release, op, types);
      expect.soft(inspect(program).problems, program.source).toEqual([]);
      const offered = Object.values(program.target.target).flat();
      const isMet = conditions.every((ways) => ways.some((way) => way.every(({ name }) => offered.includes(name))));
      expect.soft(isMet, program.source).toBe(true);
    }
  },
  60_000,
);

describe('a program that no target can accept', () => {
  const broken = absOf('broken', 'f32').replace('-> tensor<2xf32>', '-> tensor<3xf32>');
  test.each([
    ['does not verify', broken, 'verify'],
    ['does not parse', 'func.func @f( {', 'parse'],
    ['has one sound function', absOf('fine', 'f32') + broken, 'verify'],
  ])('has no smallest target if it %s', (_, source, stage) => {
    expect(reportOnTarget(question(source))).toMatchObject({ smallest: undefined, firstError: { stage } });
  });

  test('is told from one whose RUN line names no readable target', () => {
    const source = `// RUN: mlir-opt %s -tosa-attach-target=level=9k -tosa-validate\n${absOf('f', 'f32')}`;
    const report = reportOnTarget(question(source, { target: { kind: 'from-text' } }));
    expect(report.runLineError).toContain('9k');
    expect(report.smallest.target.profiles).toEqual(['pro_fp']);
  });
});
