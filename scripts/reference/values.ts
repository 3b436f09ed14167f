// Random elements, as bit patterns, that reach the corners of a format.
import {
  E8M0,
  MX_BLOCK_SIZE,
  SATURATING,
  codeOfRank,
  createEncoder,
  decode,
  finiteLimits,
  rankOf,
} from '../../src/engine/formats';
import type { Format } from '../../src/engine/formats';
import type { InputNeed } from '../../src/engine/opdef';
import type { Dice } from '../mutate/dice';

/**
 * `small` numbers have so few digits that most sums are exact in any order. `ties` lie on and beside the halfway points
 * of the result's format. `edges` are zeros, subnormals, limits, infinities and NaN, and `codes` are any bits.
 */
export const STYLES = ['small', 'spread', 'ties', 'edges', 'codes'] as const;
export type Style = (typeof STYLES)[number];

const ONE_AS_SCALE = 127;

const wrap = ({ bits }: Format, value: bigint): bigint => BigInt.asUintN(bits, value);
const between = (dice: Dice, least: number, most: number): number => least + dice.below(most - least + 1);

function anyCode(format: Format, dice: Dice): bigint {
  return wrap(
    format,
    [0, 1, 2, 3].reduce((code) => (code << 16n) | BigInt(dice.below(2 ** 16)), 0n),
  );
}

function nearest(format: Format, value: number): bigint {
  if (format.kind === 'float') return BigInt(createEncoder(format, SATURATING)(value));
  const code = BigInt(Math.round(value * 2 ** format.fractionBits));
  return wrap(format, code < format.minCode ? format.minCode : code > format.maxCode ? format.maxCode : code);
}

function edgeCode(format: Format, dice: Dice): bigint {
  const sign = 1n << BigInt(format.bits - 1);
  const leastNormal = format.kind === 'float' ? 1n << BigInt(format.mantissaBits) : 2n;
  const highest = finiteLimits(format)[1];
  const magnitudes = [0n, 1n, leastNormal - 1n, leastNormal, highest - 1n, highest, highest + 1n, sign - 1n];
  return wrap(format, dice.pick(magnitudes) | dice.pick([0n, sign]));
}

/** Halfway between two neighbours of `target`, or past its largest value, times a power of two. */
function tieCode(format: Format, target: Format, exponent: number, dice: Dice): bigint {
  const highest = rankOf(target, finiteLimits(target)[1]);
  const rank =
    dice.pick([highest, 0n, BigInt(dice.below(300)), anyCode(target, dice), anyCode(target, dice)]) % (highest + 1n);
  const valueAt = (at: bigint): number => decode(target, codeOfRank(target, at));
  const gap = rank < highest ? valueAt(rank + 1n) - valueAt(rank) : valueAt(rank) - valueAt(rank - 1n);
  const tie = nearest(format, dice.pick([1, -1]) * (valueAt(rank) + gap / 2) * 2 ** exponent);
  const beside = wrap(format, tie + dice.pick([0n, 0n, 1n, -1n]));
  return Number.isFinite(decode(format, beside)) ? beside : tie;
}

export function scaleCodes(count: number, style: Style, dice: Dice): bigint[] {
  const near = (reach: number): number => ONE_AS_SCALE + between(dice, -reach, reach);
  const draws: Record<Style, () => number> = {
    small: () => near(1),
    spread: () => near(4),
    ties: () => near(12),
    edges: () => dice.pick([0, 1, 253, 254, 255, near(20), near(0), near(0)]),
    codes: () => dice.below(255),
  };
  return Array.from({ length: count }, () => BigInt(draws[style]()));
}

export interface Wanted {
  readonly format: Format;
  readonly count: number;
  readonly style: Style;
  /** The format that the op rounds to. */
  readonly target: Format;
  readonly need?: InputNeed;
}

function rangeCodes({ format, count }: Wanted, need: InputNeed & { kind: 'range' }, dice: Dice): bigint[] {
  const [size, start] = [need.max - need.min + 1, dice.below(2 ** 16)];
  const offset = (i: number): number => (need.distinct ? (start + i) % size : dice.below(size));
  return Array.from({ length: count }, (_, i) => nearest(format, need.min + offset(i)));
}

export function elementCodes(wanted: Wanted, dice: Dice): bigint[] {
  const { format, count, style, target, need } = wanted;
  if (format === E8M0) return scaleCodes(count, style, dice);
  if (format.kind === 'integer' && need?.kind === 'range') return rangeCodes(wanted, need, dice);
  const isWhole = format.kind === 'integer' && format.fractionBits === 0;
  const spread = (): bigint =>
    isWhole
      ? wrap(format, BigInt.asIntN(between(dice, 1, Math.min(format.bits, 14)), anyCode(format, dice)))
      : nearest(format, (dice.below(2 ** 24) / 2 ** 23 - 1) * 2 ** between(dice, -3, 3));
  let [exponent, edgeShare] = [0, 1];
  const draws: Record<Style, () => bigint> = {
    small: () => nearest(format, between(dice, -3, 3) / (isWhole ? 1 : 2)),
    spread,
    ties: () => (target.bits === 1 ? spread() : tieCode(format, target, exponent, dice)),
    edges: () => (dice.below(edgeShare) === 0 ? edgeCode(format, dice) : spread()),
    codes: () => anyCode(format, dice),
  };
  return Array.from({ length: count }, (_, i) => {
    // One NaN hides the rest of a block or a sum, so some have few edges.
    if (i % MX_BLOCK_SIZE === 0)
      [exponent, edgeShare] = [dice.pick([0, 0, between(dice, -8, 8)]), dice.pick([1, 2, 32])];
    const code = format.bits === 1 ? anyCode(format, dice) : draws[style]();
    // TOSA's int4 stops at -7.
    const isExcluded = isWhole && ((need?.kind === 'nonzero' && code === 0n) || (format.bits === 4 && code === 8n));
    return isExcluded ? 1n : code;
  });
}
