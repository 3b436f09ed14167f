import { expect, test } from 'vitest';
import { Comparison } from './compare';
import { errorsOf, resultsOf } from './testing';

const comparison = new Comparison({
  distribution: { kind: 'outliers', center: 0, spread: 1 },
  seed: 2,
  shape: [2, 32],
});
const expressible = comparison.rowIds().filter((id) => comparison.program(id, {}, 0) !== undefined);

test('TOSA expresses its own rule and its plain casts, and no other rule', () => {
  expect(expressible).toEqual(expect.arrayContaining(['mxfp4/tosa', 'mxint8/tosa', 'f8E4M3FN-scaled', 'bf16']));
  expect(expressible.filter((id) => /floor|ceil|even|nvfp4/.test(id))).toEqual([]);
});

test.each(expressible)('the program for %s gives the values of its row', (id) => {
  const source = comparison.program(id, {}, 0);
  expect(errorsOf(source)).toEqual([]);
  const expected = [0, 1].flatMap((block) => comparison.block(id, {}, block).elements);
  resultsOf(source)[0].values.forEach((value, i) => expect(Number(value)).toBeCloseTo(expected[i].reconstructed, 4));
});
