import type { Problem } from '../../engine/api';

/** Errors that are expected and met come last, so that they cannot push a failure out of view. */
export const failuresFirst = (problems: readonly Problem[]): Problem[] =>
  problems.toSorted((a, b) => Number(a.expected) - Number(b.expected));
