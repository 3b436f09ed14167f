import type { Inspection } from '../../engine/api';
import { listSome } from '../../engine/api/constants';
import { plural } from '../ui/counts';

/** In place of a test's verdict, which mlir-opt may not share. */
export const describeUnchecked = (count: number): string =>
  `No unexpected errors; ${plural(count, 'other expectation')} not checked`;

export const describeUnjudged = (names: readonly string[]): string => `No errors found; not judged: ${listSome(names)}`;

export function describeVerdict({ problems, unchecked, unjudged, target }: Inspection): {
  text: string;
  isGood: boolean;
} {
  const failures = problems.filter(({ expected }) => !expected);
  if (failures.length > 0) {
    const onlyTarget = failures.every(({ stage }) => stage === 'validate');
    return {
      isGood: false,
      text: onlyTarget
        ? `The target refuses it: ${plural(failures.length, 'error')}`
        : plural(failures.length, 'error'),
    };
  }
  if (unjudged.length > 0) return { isGood: true, text: describeUnjudged(unjudged) };
  if (unchecked.length > 0) return { isGood: true, text: describeUnchecked(unchecked.length) };
  if (problems.length > 0)
    return { isGood: true, text: `Test passes: ${plural(problems.length, 'expected error')} met` };
  return { isGood: true, text: target ? 'Verified, and valid for the target' : 'Verified' };
}
