import { describe, expect, it } from 'vitest';
import { check, inspect, verdicts } from '.';

const BAD_ADD = `func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<2xf32> {
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
  %1 = tosa.sin %a : (tensor<2xf32>) -> tensor<2xf16>
  return %0 : tensor<2xf32>
}`;
const BF16_ABS = `func.func @g(%a: tensor<2xbf16>) -> tensor<2xbf16> {
  %0 = tosa.abs %a : (tensor<2xbf16>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}`;
const expecting = (comment) => BAD_ADD.replace('  %0', `  // ${comment}\n  %0`);
const linesOf = (problems) => problems.map(({ range }) => range.start.line);
const inspectText = (source, release = 'llvm-2026-07') => inspect({ source, release, target: { kind: 'from-text' } });

describe('check', () => {
  it('stops at the first error of each function, as MLIR does', () => {
    const { problems } = check(`${BAD_ADD}\n${BAD_ADD.replace('@f', '@h')}`);
    expect(linesOf(problems)).toEqual([2, 7]);
    expect(problems[0].range.start.column).toBe(8);
  });

  it('counts lines in the whole file when it splits, with CRLF and a byte-order mark too', () => {
    const source = `${BF16_ABS}\n// -----\n${BAD_ADD}`;
    for (const text of [source, `\uFEFF${source.replaceAll('\n', '\r\n')}`]) {
      expect(linesOf(check(text, { flags: { splitInputFile: true } }).problems)).toEqual([7]);
    }
  });

  it.each([
    'expected-error@+1 {{broadcast-compatible}}',
    'expected-error @below {{broadcast-compatible}}',
    "expected-error-re@+1 {{'tosa.{{[a-z]+}}' op operands}}",
    'expected-error@+1 {{Sizes must be equal}}',
  ])('is satisfied by "%s"', (comment) => {
    expect(check(expecting(comment), { flags: { verifyDiagnostics: true } }).problems).toEqual([]);
  });

  it('reports both sides of an expectation that does not match', () => {
    const { problems } = check(expecting('expected-error@+1 {{other}}'), { flags: { verifyDiagnostics: true } });
    expect(problems.map(({ stage }) => stage)).toEqual(['verify', 'expectation']);
  });

  it.each([
    '-tosa-attach-target="profiles=pro_fp" \\\n// RUN: -canonicalize --tosa-validate="strict-op-spec-alignment" | FileCheck %s -x',
    "-pass-pipeline='builtin.module(tosa-attach-target{profiles=pro_fp},func.func(canonicalize),tosa-validate{strict-op-spec-alignment})'",
  ])('follows the RUN line %s', (flags) => {
    const { problems, skippedPasses } = check(`// RUN: mlir-opt %s ${flags}\n${BF16_ABS}`);
    expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining('[bf16]')]);
    expect(skippedPasses).toEqual(['canonicalize']);
  });

  it('finds a use before its definition, and a missing terminator', () => {
    const early = 'func.func @f() {\n %1 = arith.negf %0 : f32\n %0 = arith.constant 1.0 : f32\n return\n}';
    expect(check(early).problems[0].message).toBe('operand #0 does not dominate this use');
    expect(check('func.func @f() {\n %0 = arith.constant 1.0 : f32\n}').problems[0].message).toMatch(
      /^block with no terminator/,
    );
  });
});

describe('inspect', () => {
  it('carries on past the error at which MLIR stops', () => {
    expect(inspectText(BAD_ADD).problems.map(({ beyondUpstream }) => beyondUpstream)).toEqual([false, true]);
  });

  it('shows an expected error as met, and says which functions can run', () => {
    const { problems, functions } = inspectText(
      `${expecting('expected-error@+1 {{broadcast}}')}\n// -----\n${BF16_ABS.replace('@g', '@f')}`,
    );
    expect(problems.map(({ expected }) => expected)).toEqual([true]);
    expect(functions.map(({ id, sound }) => [id, sound])).toEqual([
      ['f', false],
      ['f~2', true],
    ]);
  });

  it('names the releases that accept a spelling', () => {
    const source = `func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
      %0 = tosa.reverse %a axis(0) : (tensor<2xf32>) -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }`;
    const accepting = verdicts({ source, release: 'llvm-22', target: { kind: 'none' } }).filter(
      ({ failures }) => failures.length === 0,
    );
    expect(accepting.map(({ release }) => release)).toEqual(['llvm-2026-11']);
  });
});
