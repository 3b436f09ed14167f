// Links hold seeds rather than data, so these sequences must never change.

/** Uniform on [0, 1). */
export type Random = () => number;

function scramble(state: number): number {
  const first = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return (second ^ (second >>> 15)) >>> 0;
}

const GOLDEN_RATIO_STEP = 0x9e3779b9;

/** SplitMix32. Different streams of one seed are unrelated. */
export function createRandom(seed: number, stream = 0): Random {
  let state = scramble(scramble(seed + GOLDEN_RATIO_STEP) + stream);
  return () => {
    state = (state + GOLDEN_RATIO_STEP) | 0;
    return scramble(state) / 0x1_0000_0000;
  };
}

/** Inclusive at both ends. */
export const randomInteger = (random: Random, min: number, max: number): number =>
  min + Math.floor(random() * (max - min + 1));

export const randomNormal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
