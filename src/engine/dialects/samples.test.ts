// What every op must do. A new op is tested here through its sample.
import { describe, expect, test } from 'vitest';
import { expand } from '../api/expand';
import { errorsOf, resultsOf } from '../api/testing';
import { RELEASE_IDS, sampleProgram } from '../opdef';
import { RELEASES } from '../releases';
import { supportRows } from '../target';
import { ALL_OPS } from '.';
import inMlir from './sample-values.json';

const ANY_TYPES = ['-tosa-attach-target=specification_version=1.1.draft profiles=pro_int,pro_fp', '-tosa-validate'];
const NEVER_DEFINED = ['llvm.mlir.poison', 'llvm.mlir.undef', 'tensor.empty', 'tosa.custom', 'ub.poison'];

test('only terminators and the ops that frame a program have no sample', () => {
  expect(
    [...ALL_OPS.values()].filter(({ sample, terminator }) => !sample && !terminator).map(({ name }) => name),
  ).toEqual([
    'builtin.module',
    'builtin.unrealized_conversion_cast',
    'func.func',
    'tensor.parallel_insert_slice',
    'linalg.index',
  ]);
});

test.each(Object.entries(inMlir))("the sample of %s gives mlir-runner's values", (name, expected) => {
  const results = resultsOf(sampleProgram(ALL_OPS.get(name)), { release: 'llvm-22' });
  const numberOf = (text) => Number(text.replace(/^-?nan$/, 'NaN').replace('inf', 'Infinity'));
  expected.forEach((line, result) =>
    line
      .split(' ')
      .filter(Boolean)
      .map(numberOf)
      .forEach((theirs, index) => {
        const ours = numberOf(results[result].values[index]);
        // The runner prints six digits.
        const isNear = Object.is(ours, theirs) || Math.abs(ours - theirs) <= 2e-5 * Math.abs(theirs) + 1e-6;
        expect(isNear, `element ${index} is ${ours}, not ${theirs}`).toBe(true);
      }),
  );
});

test('an op that MLIR cannot run has values that were worked out in a test', () => {
  const tests = import.meta.glob(['../**/*.test.ts', '!**/samples.test.ts'], {
    query: '?raw',
    import: 'default',
    eager: true,
  });
  const text = Object.values(tests).join();
  const isTested = (name) =>
    text.includes(name) || (name.startsWith('tosa.') && new RegExp(`['"]${name.slice(5)}\\b`).test(text));
  const unchecked = [...ALL_OPS.values()].filter(
    ({ name, evaluate, results }) => evaluate && results.length > 0 && !(name in inMlir) && !isTested(name),
  );
  expect(unchecked.map(({ name }) => name)).toEqual([]);
});

describe.each(RELEASE_IDS)('in %s', (id) => {
  const release = RELEASES[id];
  const sampled = [...release.ops.values()].filter(({ sample }) => sample);

  test('an op with a type key has rows in the support table', () => {
    const keyed = sampled.filter(({ target }) => target?.typeKey).map(({ name }) => name);
    expect(keyed.filter((name) => !release.support.get(name)?.rows.length)).toEqual([]);
  });

  test('every sample prints in a custom form that reads back', () => {
    for (const definition of sampled.filter(
      ({ name, downstream }) => !downstream && !name.startsWith('arith.scaling_'),
    )) {
      const { text } = expand(sampleProgram(definition), { release: id });
      if (!definition.syntax.keywordOnly) expect.soft(text).not.toContain(`"${definition.name}"`);
      expect.soft(errorsOf(text, id), text).toEqual([]);
      expect.soft(expand(text, { release: id }).text).toBe(text);
    }
  });

  test("every TOSA op's sample validates", () => {
    for (const definition of sampled.filter(({ name }) => name.startsWith('tosa.'))) {
      expect.soft(errorsOf(sampleProgram(definition), id, ...ANY_TYPES), definition.name).toEqual([]);
    }
  });

  test('every sample runs with defined results, for each supported type', () => {
    const rows = supportRows(release);
    for (const definition of sampled.filter(({ name, evaluate }) => evaluate && !NEVER_DEFINED.includes(name))) {
      for (const types of [[], ...rows.filter(({ op }) => op === definition.name).map((row) => row.types)]) {
        const source = sampleProgram(definition, types);
        const undefinedElements = resultsOf(source, { release: id }).flatMap((result) => result.undefined ?? []);
        expect.soft(undefinedElements, source).toEqual([]);
      }
    }
  }, 60_000);
});
