// A run's settings. The page imports this file, so it must not bring in the rest of the engine.
import { INDEX_ORDER } from '../formats/sums/setting';
import type { Semantics } from '../opdef/evaluation';
import { DEFAULT_RELEASE } from '../opdef/release';
import type { ReleaseId } from '../opdef/release';
import type { InputSettings } from './arguments/settings';
import type { Plan } from './plan/plan';

/** All that decides a run besides its text and its inputs. Documents, commands and the library share these fields. */
export interface RunSettings extends Semantics {
  readonly release: ReleaseId;
  /** Of the generated arguments. */
  readonly seed: number;
}

export const DEFAULT_RUN_SETTINGS: RunSettings = {
  release: DEFAULT_RELEASE,
  scaleReading: 'value',
  sums: INDEX_ORDER,
  seed: 0,
};

/** What each setting is called on screen. */
export const SETTING_TITLES: Readonly<Record<keyof RunSettings, string>> = {
  release: 'Release',
  scaleReading: 'Reading',
  sums: 'Sums',
  seed: 'Seed',
};

export const SETTING_KEYS = Object.keys(SETTING_TITLES) as readonly (keyof RunSettings)[];

/** The settings alone, of a document or of a command's flags. What is not given takes its default. */
export function runSettingsOf(given: Partial<RunSettings>): RunSettings {
  return SETTING_KEYS.reduce(
    (settings, key) => ({ ...settings, [key]: given[key] ?? settings[key] }),
    DEFAULT_RUN_SETTINGS,
  );
}

/** A tensor of a weights file, for the resource of its name. Its bytes are kept apart, by their hash. */
export interface StoredWeight {
  readonly name: string;
  readonly shape: readonly number[];
  readonly format: string;
  readonly sha256: string;
  readonly byteLength: number;
  /** The file's name. */
  readonly origin: string;
}

/** All that is needed to make a run again. */
export interface RunRequest extends RunSettings {
  readonly source: string;
  /** If the text has no such function, its first sound one is run. */
  readonly functionId: string | null;
  readonly inputs?: InputSettings;
  readonly weights?: readonly StoredWeight[];
  readonly plan?: Plan | null;
}
