import { describeGap, gapsOfValues } from '../../analysis/scaling';
import { scalingExtf, scalingTruncf } from '../../dialects/arith/scaling';
import { roundingModeOf } from '../../dialects/arith/shared';
import { elementOf } from '../../ir';
import type { Session } from '../../run';
import type { ScalingTypeNames } from '../scaling';

interface ScalingOpUse {
  readonly valueId: string;
  readonly types: ScalingTypeNames;
}

/** The scaling ops that ran, in source order. */
export function scalingOps(session: Session, _args: null): ScalingOpUse[] {
  return session.values.flatMap(({ id, value }): ScalingOpUse[] => {
    const op = value.definingOp;
    if (op?.name !== scalingTruncf.name && op?.name !== scalingExtf.name) return [];
    const [input = '', scale = '', result = ''] = [...op.operands, value].map(({ type }) => elementOf(type).text);
    const sides =
      op.name === scalingTruncf.name
        ? { direction: 'truncf' as const, wide: input, narrow: result }
        : { direction: 'extf' as const, wide: result, narrow: input };
    return [{ valueId: id, types: { ...sides, scale, rounding: roundingModeOf(op) ?? 'to_nearest_even' } }];
  });
}

/** For each value that another scale reading would change, what it would be. */
export function readingNotes(session: Session, _args: null): ReadonlyMap<string, string> | 'untried' {
  const gaps = gapsOfValues(session);
  return gaps ? new Map([...gaps].map(([id, gap]) => [id, describeGap(gap)])) : 'untried';
}
