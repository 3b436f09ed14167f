// Options are checked, since a caller in plain JavaScript can pass anything.
import { sumsFault } from '../formats';
import { DEFAULT_RELEASE, RELEASE_IDS, SCALE_READINGS } from '../opdef';
import type { Release, ReleaseId } from '../opdef';
import { RELEASES } from '../releases';
import { runSettingsOf } from './settings';
import type { RunSettings } from './settings';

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

/** The settings that a caller gave, with defaults for the rest. */
export function checkedSettings(given: Partial<RunSettings>): RunSettings {
  const settings = runSettingsOf(given);
  const { release, scaleReading, sums, seed } = settings;
  if (seed !== seed >>> 0) throw new OptionError(`the seed ${seed} is not a whole number from 0 to 2^32 - 1`);
  requireChoice('release', release, RELEASE_IDS);
  requireChoice('scale reading', scaleReading, SCALE_READINGS);
  const fault = typeof sums === 'string' ? sumsFault(sums) : 'sums must be a string, such as h100';
  if (fault !== undefined) throw new OptionError(fault);
  return settings;
}
