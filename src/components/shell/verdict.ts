import type { Inspection } from '../../engine/api';
import { plural } from '../ui/counts';

export function describeVerdict({ problems, target }: Inspection): { text: string; isGood: boolean } {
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
  if (problems.length > 0)
    return { isGood: true, text: `Test passes: ${plural(problems.length, 'expected error')} met` };
  return { isGood: true, text: target ? 'Verified, and valid for the target' : 'Verified' };
}
