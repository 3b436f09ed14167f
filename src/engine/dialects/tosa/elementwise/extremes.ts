// The larger or smaller of two elements. TOSA leaves the sign of a zero open; we order -0 below +0, as IEEE 754 does.
import { ignoresNan } from '../shared';
import type { Kernels } from './kernel';

function extreme(pick: (a: number, b: number) => number, integer: Required<Kernels>['integer']): Required<Kernels> {
  return {
    real: ({ op }, a, b) => {
      const picked = pick(a, b);
      if (!Number.isNaN(picked) || !ignoresNan(op)) return picked;
      return Number.isNaN(a) ? b : a;
    },
    integer,
  };
}

export const LARGER = extreme(Math.max, (_, a, b) => (a > b ? a : b));
export const SMALLER = extreme(Math.min, (_, a, b) => (a < b ? a : b));
