// The additions that a sum model reports of one sum. Nothing here knows how any model adds.
import { accountOf, addExact, createSummation, subtractExact, toNumber } from '../../formats';
import type { Addition, AdditionListener, Exact, SumAccount } from '../../formats';
import type { PlannedSum } from './recording';

export interface ModelSummary extends SumAccount {
  readonly sums: string;
  readonly additions: number;
  /** The place of the addition that lost most. */
  readonly worst: number;
}

export interface AdditionView extends Omit<Addition, 'rounding'> {
  readonly place: number;
  readonly rounding?: { readonly formatName: string; readonly mode: NonNullable<Addition['rounding']>['mode'] };
  /** The result less the exact sum of the addends. */
  readonly error: Exact;
}

const errorOf = ({ addends, result }: Addition): Exact =>
  subtractExact(result, addends.map(({ value }) => value).reduce(addExact));

const listenTo = (sum: PlannedSum, listen: AdditionListener): void => void createSummation(sum.plan, { listen })(sum);

export function summarizeModel(sum: PlannedSum): ModelSummary {
  let [additions, worst, largest] = [0, 0, 0];
  listenTo(sum, (addition) => {
    // The first addition that is not finite outdoes all others.
    const size = Number.isFinite(addition.result) ? Math.abs(toNumber(errorOf(addition))) : Infinity;
    if (size > largest) [worst, largest] = [additions, size];
    additions++;
  });
  return { ...accountOf(sum.plan), sums: sum.plan.sums, additions, worst };
}

/** Past the last addition, that one. */
export function additionAt(sum: PlannedSum, wanted: number): AdditionView | undefined {
  let [place, found]: [number, Addition | undefined] = [-1, undefined];
  listenTo(sum, (addition) => {
    if (place < wanted) [place, found] = [place + 1, addition];
  });
  if (!found) return undefined;
  const { rounding, ...rest }: Addition = found;
  const named = rounding && { formatName: rounding.format.name, mode: rounding.mode };
  return { ...rest, place, rounding: named, error: errorOf(found) };
}
