// A kind, a seed and an index name one input for good.
import { Dice } from '../mutate/dice';
import { DATA_KINDS } from './data';
import { link } from './links';
import { MLIR_KINDS } from './mlir';

const KINDS = { ...MLIR_KINDS, link, ...DATA_KINDS };
export type KindName = keyof typeof KINDS;
export const KIND_NAMES = Object.keys(KINDS) as KindName[];

export interface Trial {
  readonly input: Buffer;
  /** Says if the input was accepted. Whatever it throws is a fault. */
  readonly attempt: () => boolean | Promise<boolean>;
}

export function trialOf(kind: KindName, seed: number, index: number): Trial {
  const dice = new Dice(seed, index * KIND_NAMES.length + KIND_NAMES.indexOf(kind));
  const input = Buffer.from(KINDS[kind].mutant(dice));
  return { input, attempt: () => KINDS[kind].use(input, dice) };
}
