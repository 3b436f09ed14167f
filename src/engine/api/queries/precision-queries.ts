import { extentOf, reducePlane } from '../../analysis/heat-grid';
import { errorHistogram, errorReader, isComparable } from '../../analysis/precision';
import type { Session } from '../../run';
import { textReader } from '../../tensor';
import type { Reader } from '../../tensor';
import { precisionOf } from './precision';
import type { ErrorKind, ValuePrecision } from './precision';
import type { Extent, Picture, PlaneQuestion } from './value-views';

/** Of every value, in source order. */
export function programPrecision(session: Session, _question: object): ValuePrecision[] {
  return session.values.map(({ id }) => precisionOf(session).of(id));
}

interface Spread {
  readonly extent: Extent;
  /** Counts of the errors, in bins centred on equal steps from minus the largest error to plus it. */
  readonly histogram: readonly number[];
}

/** Kept so that moving through the slices of a large value does not go over all of it each time. */
const spreads = new WeakMap<Session, Map<string, Spread>>();

function spreadOf(count: number, readError: Reader): Spread {
  const extent = extentOf(count, readError);
  return { extent, histogram: errorHistogram(count, readError, Math.max(-extent.min, extent.max)) };
}

/** Undefined if the value is not comparable. */
export function errorMap(
  session: Session,
  { valueId, plane, kind }: PlaneQuestion & { kind: ErrorKind },
): (Picture & Spread) | undefined {
  const [actual, reference] = precisionOf(session).pair(valueId, kind);
  if (!isComparable(reference)) return undefined;
  const readError = errorReader(actual, reference);
  const known = spreads.get(session) ?? new Map<string, Spread>();
  const spread = known.get(kind + valueId) ?? spreadOf(actual.codes.length, readError);
  spreads.set(session, known.set(kind + valueId, spread));
  return { ...spread, grid: reducePlane(plane, readError) };
}

/** One element beside its references, which are undefined where it is not comparable. */
export function elementPrecision(
  session: Session,
  { valueId, element }: { valueId: string; element: number },
): { readonly actual: string; readonly total?: string; readonly own?: string } {
  const precision = precisionOf(session);
  const [[actual, total], [, own]] = [precision.pair(valueId, 'total'), precision.pair(valueId, 'own')];
  const print = (side: typeof total): string | undefined =>
    isComparable(side) ? textReader(side)(element) : undefined;
  return { actual: textReader(actual)(element), total: print(total), own: print(own) };
}
