// A kind, a seed and an index name one input for good.
import { Dice } from '../mutate/dice';
import { DATA_KINDS } from './data';
import { link } from './links';
import { MLIR_KINDS } from './mlir';
import { tosa } from './tosa-files';

const KINDS = { ...MLIR_KINDS, link, ...DATA_KINDS, tosa };
export type KindName = keyof typeof KINDS;
export const KIND_NAMES = Object.keys(KINDS) as KindName[];

/** Fixed, so that a new kind leaves the inputs of the others as they were. */
const STREAMS_AN_INDEX = 8;

export interface Trial {
  readonly input: Buffer;
  /** Says if the input was accepted. Whatever it throws is a fault. */
  readonly attempt: () => boolean | Promise<boolean>;
}

export function trialOf(kind: KindName, seed: number, index: number): Trial {
  const dice = new Dice(seed, index * STREAMS_AN_INDEX + KIND_NAMES.indexOf(kind));
  const input = Buffer.from(KINDS[kind].mutant(dice));
  return { input, attempt: () => KINDS[kind].use(input, dice) };
}
