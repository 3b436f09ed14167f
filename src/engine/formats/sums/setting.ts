// The `sums` setting: a model's id, and then options, as in `h100,promote=128` or `custom,group=8,bits=16`.
import type { RoundingMode } from '../round';
import { CHIPS, CHIP_IDS, isChipId } from './chips';
import type { ChipId } from './chips';

export const INDEX_ORDER = 'index-order';

const PLAIN_TITLES = {
  [INDEX_ORDER]: 'Index order',
  exact: 'Exact, rounded once',
  fma: 'Fused multiply-adds',
  pairwise: 'Pairwise',
} as const;

export type SumModelId = keyof typeof PLAIN_TITLES | ChipId | 'custom';

/** The models that need no options. */
export const SUM_MODEL_IDS = [...Object.keys(PLAIN_TITLES), ...CHIP_IDS] as readonly SumModelId[];

export function sumModelTitle(model: SumModelId): string {
  if (model === 'custom') return 'Your own chip';
  return isChipId(model) ? CHIPS[model].title : PLAIN_TITLES[model];
}

export const SUM_ROUNDINGS = {
  zero: 'toward_zero',
  nearest: 'to_nearest_even',
  down: 'downward',
  up: 'upward',
} as const satisfies Record<string, RoundingMode>;

export type SumRounding = keyof typeof SUM_ROUNDINGS;

export interface SumOptions {
  readonly group: number;
  readonly bits: number;
  readonly cut: SumRounding;
  readonly round: SumRounding;
  readonly subnormals: 'keep' | 'flush';
  /** What a chip does with f32 factors. */
  readonly f32: 'fma' | 'tf32';
  /** The running sum moves into f32 after so many terms; zero for never. */
  readonly promote: number;
  /** The number of parts that are summed apart. */
  readonly split: number;
}

export interface SumSetting extends SumOptions {
  readonly model: SumModelId;
}

export const DEFAULT_SUM_OPTIONS: SumOptions = {
  group: 16,
  bits: 25,
  cut: 'zero',
  round: 'zero',
  subnormals: 'keep',
  f32: 'fma',
  promote: 0,
  split: 1,
};

/** With no more than these terms and bits, an f64 holds the sum of a group exactly. */
export const SUM_OPTION_RANGES = {
  group: [1, 256],
  bits: [1, 40],
  promote: [0, 2 ** 26],
  split: [1, 1024],
} as const;

const WORDS = {
  cut: Object.keys(SUM_ROUNDINGS),
  round: Object.keys(SUM_ROUNDINGS),
  subnormals: ['keep', 'flush'],
  f32: ['fma', 'tf32'],
};

export function sumOptionsOf(model: SumModelId): readonly (keyof SumOptions)[] {
  if (model === 'custom') return ['group', 'bits', 'cut', 'round', 'subnormals', 'promote', 'split'];
  const hasTf32 = isChipId(model) && CHIPS[model].instructions.some(({ factors }) => factors.includes('tf32'));
  return hasTf32 ? ['f32', 'promote', 'split'] : ['promote', 'split'];
}

/** A text that is no `sums` setting. The message is for the user. */
export class SumSettingError extends Error {}

function parseOption(key: keyof SumOptions, text: string): string | number {
  if (key in WORDS) {
    const words = WORDS[key as keyof typeof WORDS];
    if (!words.includes(text)) throw new SumSettingError(`${key} must be one of ${words.join(', ')}`);
    return text;
  }
  const [least, most] = SUM_OPTION_RANGES[key as keyof typeof SUM_OPTION_RANGES];
  if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most)
    throw new SumSettingError(`${key} must be a whole number from ${least} to ${most}`);
  return Number(text);
}

export function parseSums(text: string = INDEX_ORDER): SumSetting {
  const [name = '', ...parts] = text.split(',').map((part) => part.trim().toLowerCase());
  const models = [...SUM_MODEL_IDS, 'custom' as const];
  const model = models.find((id) => id === name);
  if (!model) throw new SumSettingError(`there is no sum model ${name}; there are ${models.join(', ')}`);
  const known = sumOptionsOf(model);
  const given: Record<string, string | number> = {};
  for (const part of parts) {
    const [, word, value = ''] = /^(.*?)\s*(?:=\s*(.*))?$/s.exec(part)!;
    const key = known.find((option) => option === word);
    if (!key) throw new SumSettingError(`${model} has no option "${word}"; it has ${known.join(', ')}`);
    if (key in given) throw new SumSettingError(`${key} is given twice`);
    given[key] = parseOption(key, value);
  }
  return { model, ...DEFAULT_SUM_OPTIONS, ...given };
}

/** One spelling for each setting. A custom chip always states its size. */
export function printSums(given: Pick<SumSetting, 'model'> & Partial<SumOptions>): string {
  const setting = { ...DEFAULT_SUM_OPTIONS, ...given };
  const stated = sumOptionsOf(setting.model).filter(
    (key) => key === 'group' || key === 'bits' || setting[key] !== DEFAULT_SUM_OPTIONS[key],
  );
  return [setting.model, ...stated.map((key) => `${key}=${setting[key]}`)].join(',');
}

/** Why a text is no `sums` setting, if it is none. */
export function sumsFault(text: string): string | undefined {
  try {
    parseSums(text);
    return undefined;
  } catch (error) {
    if (!(error instanceof SumSettingError)) throw error;
    return error.message;
  }
}
