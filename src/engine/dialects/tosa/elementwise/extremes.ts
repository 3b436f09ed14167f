// The larger or smaller of two elements. TOSA leaves the sign of a zero open; we order -0 below +0, as IEEE 754 does.
import { Formula } from '../../../tensor';
import { ignoresNan } from '../shared';
import type { Kernels } from './kernel';

function extreme(
  pick: (a: number, b: number) => number,
  picks: (a: Formula, b: Formula) => Formula,
  integer: Required<Kernels>['integer'],
): Required<Kernels> {
  return {
    real: ({ op }, a, b) => {
      const picked = pick(a, b);
      if (!Number.isNaN(picked) || !ignoresNan(op)) return picked;
      return Number.isNaN(a) ? b : a;
    },
    integer,
    realFormula: ({ op }, a, b) => (ignoresNan(op) ? Formula.ignoringNan(picks, a, b) : picks(a, b)),
    integerFormula: (_, a, b) => picks(a, b),
  };
}

export const LARGER = extreme(Math.max, Formula.max, (_, a, b) => (a > b ? a : b));
export const SMALLER = extreme(Math.min, Formula.min, (_, a, b) => (a < b ? a : b));
