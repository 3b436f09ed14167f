import { randomNormal } from './random';
import type { Random } from './random';

export const DISTRIBUTION_KINDS = ['normal', 'uniform', 'log-normal', 'outliers', 'ramp', 'constant'] as const;
export type DistributionKind = (typeof DISTRIBUTION_KINDS)[number];

/** Each value is `center + spread * x`, where x follows the kind's standard form. */
export interface Distribution {
  readonly kind: DistributionKind;
  readonly center: number;
  readonly spread: number;
}

const OUTLIER_SHARE = 0.01;
const OUTLIER_GAIN = 20;

type StandardForm = (random: Random, index: number, count: number) => number;

export const DISTRIBUTIONS: Readonly<Record<DistributionKind, { title: string; summary: string; draw: StandardForm }>> =
  {
    normal: {
      title: 'Normal',
      summary: 'Mean at the center; the spread is the standard deviation.',
      draw: randomNormal,
    },
    uniform: {
      title: 'Uniform',
      summary: 'Even between center - spread and center + spread.',
      draw: (random) => 2 * random() - 1,
    },
    'log-normal': {
      title: 'Log-normal',
      summary: 'The center plus the spread times e to a standard normal power.',
      draw: (random) => Math.exp(randomNormal(random)),
    },
    outliers: {
      title: 'Normal with outliers',
      summary: `Normal, with one value in ${1 / OUTLIER_SHARE} made ${OUTLIER_GAIN} times larger.`,
      draw: (random) => randomNormal(random) * (random() < OUTLIER_SHARE ? OUTLIER_GAIN : 1),
    },
    ramp: {
      title: 'Ramp',
      summary: 'Equal steps from center - spread to center + spread.',
      draw: (_, index, count) => (count > 1 ? (2 * index) / (count - 1) - 1 : 0),
    },
    constant: { title: 'Constant', summary: 'Every value is the center.', draw: () => 0 },
  };

/** Gives the values of a sample of `count`; call it with each index in order. */
export function createSampler(
  { kind, center, spread }: Distribution,
  random: Random,
  count: number,
): (index: number) => number {
  const { draw } = DISTRIBUTIONS[kind];
  return kind === 'constant' ? () => center : (index) => center + spread * draw(random, index, count);
}
