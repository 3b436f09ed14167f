// Options are checked, since a caller in plain JavaScript can pass anything.
import { DEFAULT_RELEASE, RELEASE_IDS, SCALE_READINGS } from '../opdef';
import type { Release, ReleaseId, ScaleReading } from '../opdef';
import { RELEASES } from '../releases';

/** The call is at fault, not the text. */
export class OptionError extends Error {
  override readonly name = 'OptionError';
}

export function requireChoice<Choice extends string>(noun: string, given: Choice, choices: readonly Choice[]): Choice {
  if (!choices.includes(given)) throw new OptionError(`there is no ${noun} ${given}; there are ${choices.join(', ')}`);
  return given;
}

export const releaseOf = (id: ReleaseId = DEFAULT_RELEASE): Release =>
  RELEASES[requireChoice('release', id, RELEASE_IDS)];

export function seedOf(seed = 0): number {
  if (seed !== seed >>> 0) throw new OptionError(`the seed ${seed} is not a whole number from 0 to 2^32 - 1`);
  return seed;
}

export const readingOf = (reading: ScaleReading = 'value'): ScaleReading =>
  requireChoice('scale reading', reading, SCALE_READINGS);
