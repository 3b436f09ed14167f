import { expect, test } from 'vitest';
import { Comparison } from './compare';
import { errorsOf, resultsOf } from './testing';

const comparison = new Comparison({
  distribution: { kind: 'outliers', center: 0, spread: 1 },
  seed: 2,
  shape: [2, 32],
});
const expressible = comparison.rowIds().filter((id) => comparison.view(id, {}).program !== undefined);

test('TOSA expresses its own rule and its plain casts, and no other rule', () => {
  expect(expressible).toEqual(expect.arrayContaining(['mxfp4/tosa', 'mxint8/tosa', 'f8E4M3FN-scaled', 'bf16']));
  expect(expressible.filter((id) => /floor|ceil|even|nvfp4/.test(id))).toEqual([]);
});

test.each(expressible)('the program for %s gives the values of its row', (id) => {
  const source = comparison.view(id, {}).program;
  expect(errorsOf(source)).toEqual([]);
  const expected = [0, 1].flatMap((block) => comparison.view(id, {}, block).block.elements);
  resultsOf(source)[0].values.forEach((value, i) => expect(Number(value)).toBeCloseTo(expected[i].reconstructed, 4));
});

test('the program keeps the sign of a zero', () => {
  const tensor = { shape: [2], format: 'f32', bytes: new Uint8Array(Float32Array.of(-0, 1).buffer) };
  const { program } = new Comparison({ tensor }).view('bf16', {});
  expect(resultsOf(program)[0].values.slice(0, 2)).toEqual(['-0', '1']);
});

test.each([
  ['cast', 'through bf16'],
  ['scaled', 'scale read by exponent'],
  ['mx', 'rceil rule'],
  ['nvfp4', 'no tensor scale'],
])('the simulated %s kernel is found out', (kind, oddity) => {
  const larger = new Comparison({ distribution: { kind: 'normal', center: 0, spread: 1 }, seed: 0, shape: [256] });
  const { fits, candidates } = larger.diagnose({ kind, element: kind === 'mx' ? 'f4E2M1FN' : 'f8E4M3FN', axis: -1 });
  expect([fits, candidates[0].differences]).toEqual([true, [expect.stringContaining(oddity)]]);
});
