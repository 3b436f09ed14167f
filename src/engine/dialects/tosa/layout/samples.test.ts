import { expect, test } from 'vitest';
import { expand } from '../../../api/expand';
import { errorsOf, resultsOf } from '../../../api/testing';
import { RELEASE_IDS, sampleProgram } from '../../../opdef';
import { RELEASES } from '../../../releases';
import { supportRows } from '../../../target';
import { CONTROL_OPS } from '../control';
import { LAYOUT_OPS } from '.';

const sampledIn = (release) =>
  [...LAYOUT_OPS, ...CONTROL_OPS].filter(({ name, sample }) => sample && release.ops.has(name));

test('every supported type has a sample that runs with defined results', () => {
  const release = RELEASES['llvm-2026-11'];
  const rows = supportRows(release);
  for (const definition of sampledIn(release).filter(({ name, evaluate }) => evaluate && name !== 'tosa.custom')) {
    for (const types of [[], ...rows.filter(({ op }) => op === definition.name).map((row) => row.types)]) {
      const source = sampleProgram(definition, types);
      const undefinedElements = resultsOf(source, { release: release.id }).flatMap((result) => result.undefined ?? []);
      expect.soft(undefinedElements, source).toEqual([]);
    }
  }
}, 60_000);

test.each(RELEASE_IDS)('in %s, every sample prints in a custom form that reads back', (release) => {
  for (const definition of sampledIn(RELEASES[release])) {
    const { text } = expand(sampleProgram(definition), { release });
    expect.soft(text).toContain(` ${definition.name} `);
    expect.soft(errorsOf(text, release), text).toEqual([]);
    expect.soft(expand(text, { release }).text).toBe(text);
  }
});

test('a yield of nothing prints in generic form, since its custom form needs a type', () => {
  const nothing = '{ "tosa.yield"() : () -> () }';
  const { text } = expand(
    `func.func @f(%c: tensor<i1>) { tosa.cond_if %c : tensor<i1> ${nothing} else ${nothing} return }`,
  );
  expect(text).toContain('"tosa.yield"() : () -> ()');
  expect(errorsOf(text)).toEqual([]);
});
