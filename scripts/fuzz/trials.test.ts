import { expect, test } from 'vitest';
import { KIND_NAMES, trialOf } from './trials';

const COUNTS = { check: 500, run: 300, editor: 300, link: 300, tosa: 300 };

test.each(KIND_NAMES)('mutated input is accepted or refused, never a crash: %s', async (kind) => {
  const outcomes = new Set();
  for (let index = 0; index < (COUNTS[kind] ?? 1500); index++) {
    const { input, attempt } = trialOf(kind, 1, index);
    try {
      outcomes.add(await attempt());
    } catch (cause) {
      throw new Error(`input ${index}:\n${input.toString()}`, { cause });
    }
  }
  expect(outcomes).toEqual(new Set([true, false]));
});
