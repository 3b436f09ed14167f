import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check, run, upgrade } from '../../api/library';
import { errorsOf, valuesOf } from '../../api/testing';
import { RELEASE_IDS } from '../../opdef';
import { OLDER_VERSIONS, functionsOf } from './testing';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
/** What each version's own lowering to linalg computes, from scripts/older. */
const LOWERED = JSON.parse(fixture('lowered.json'));

describe.each(OLDER_VERSIONS)('the TOSA of LLVM %i', (version) => {
  const source = fixture(`llvm-${version}.mlir`);

  test.each(RELEASE_IDS)('upgrades to what %s accepts, once, with its names and comments', (release) => {
    const { text, problems } = upgrade(source, { release });
    expect([problems, errorsOf(text, release)]).toEqual([[], []]);
    expect(upgrade(text, { release })).toMatchObject({ text, upgradedOps: 0 });
    for (const kept of source.match(/^\/\/.*|%\w+(?= = )/gm)) expect(text).toContain(kept);
  });

  test('runs as its upgrade does, whatever its line ends', () => {
    for (const { text, inputs } of functionsOf(source)) {
      const upgraded = upgrade(text.replaceAll('\n', '\r\n')).text;
      expect(upgraded).not.toMatch(/[^\r]\n/);
      expect(valuesOf(text, { inputs })).toEqual(valuesOf(upgraded, { inputs }));
    }
  });
});

test.each(Object.entries(LOWERED))('%s gives what that version lowers it to', (key, values) => {
  const [version, name] = key.split(' ');
  const { text, inputs } = functionsOf(fixture(`llvm-${version}.mlir`)).find((func) => func.name === name);
  expect(valuesOf(text, { inputs })).toEqual(values);
});

const COMPARISON = `func.func @f() -> tensor<1xi16> {
  %0 = "tosa.const"() {value = dense<5> : tensor<1xi64>} : () -> tensor<1xi64>
  %1 = tosa.equal %0, %0 : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi1>
  %2 = tosa.cast %1 : (tensor<1xi1>) -> tensor<1xi16>
  return %2 : tensor<1xi16>
}`;

test('run says that it upgraded, and check stays strict and names the upgrade', () => {
  expect(run(COMPARISON).runs).toMatchObject([
    { results: [{ values: ['1'] }], upgraded: [expect.stringContaining("'value'")] },
  ]);
  expect(check(COMPARISON).problems).toMatchObject([{ help: expect.stringContaining('narrowcast upgrade') }]);
});

test('an error in older text is on its own line, though the upgrade adds lines', () => {
  const source = `func.func @f(%x: tensor<4xf32>) {
  %0 = tosa.reshape %x {new_shape = array<i64: 2, 2>} : (tensor<4xf32>) -> tensor<2x2xf32>
  %1 = tosa.reshape %x {new_shape = array<i64: 3, 2>} : (tensor<4xf32>) -> tensor<3x2xf32>
  return
}`;
  expect(run(source).problems.map(({ range }) => range.start.line)).toEqual([3]);
});

test.each([
  ['offset = [0, 0.5], stride = [8, 8], shift = 4 : i32', '0.5'],
  ['offset = [0, 1.0e999], stride = [8, 8], shift = 4 : i32', 'Infinity'],
  ['offset_fp = [0.0, 0.0], stride_fp = [1.0e308, 1.0]', 'Infinity'],
])('a resize with %s is refused with its reason', (sampling, number) => {
  const source = `func.func @f(%x: tensor<1x2x3x1xi8>) {
  %0 = "tosa.resize"(%x) {mode = "BILINEAR", output_size = [3, 5], ${sampling}} : (tensor<1x2x3x1xi8>) -> tensor<1x3x5x1xi32>
  return
}`;
  expect(upgrade(source).problems.map(({ message }) => message)).toContain(
    `this older 'tosa.resize' cannot be upgraded: it would need ${number} as a whole number`,
  );
});

test("a missing operand beside today's constants is a slip, not an older spelling", () => {
  const source = `func.func @f() {
  %0 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.mul %0, %0 : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return
}`;
  expect(run(source).problems[0].message).toContain('expected 3 operands');
});
