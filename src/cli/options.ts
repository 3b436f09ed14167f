import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_RELEASE, RELEASE_IDS, SCALE_READINGS } from '../engine/api';

export const releaseOption = (): Option =>
  new Option('--release <id>', 'the upstream release to follow').choices(RELEASE_IDS).default(DEFAULT_RELEASE);

export const readingOption = (): Option =>
  new Option('--scale-reading <reading>', 'how the arith scaling ops read their scale')
    .choices(SCALE_READINGS)
    .default('value');

export const splitOption = (): Option =>
  new Option('--split-input-file', 'treat each piece between "// -----" lines on its own');

export const verifyOption = (): Option =>
  new Option('--verify-diagnostics', 'compare the errors with the expected-error comments');

export function wholeNumberUpTo(max: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) > max)
      throw new InvalidArgumentError(`It must be a whole number from 0 to ${max}.`);
    return Number(text);
  };
}
