import { expect, test } from 'vitest';
import { ALL_OPS } from '../dialects';
import { JULY_2026 } from './llvm-2026-07';
import { NOVEMBER_2026 } from './llvm-2026-11';

// A misspelt name would leave its op in every release.
test.each([JULY_2026, NOVEMBER_2026])('$id adds only ops that are defined', ({ addedOps }) => {
  expect(addedOps.filter((name) => !ALL_OPS.has(name))).toEqual([]);
});
