// A session's values against a run without rounding. Nothing is computed until it is asked for.
import { elementCount } from '../../ir';
import type { Value } from '../../ir';
import { isComparable, refusalPrinter } from '../../run';
import type { ComparedValue, Computed, Job, Reference, Session, ValueFacts } from '../../run';
import { textReader, valueReader } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';
import { scalesOfData } from '../blocks';
import { extentOf, reducePlane } from '../heat-grid';
import type { Extent, Picture, Plane, PlaneQuestion } from '../heat-grid';
import { NO_ERROR, errorHistogram, errorReader, measureError, readLike } from './figures';
import type { ErrorFigures } from './figures';
import { isMeasured } from './summary';

export type Measurement = ErrorFigures | { readonly notComparable: string };

export interface ValuePrecision {
  readonly id: string;
  /** The name of the value that holds its scales, under which the QSNR is taken. */
  readonly scaledBy: string | undefined;
  readonly total: Measurement;
  readonly own: Measurement;
  readonly inherited: Measurement;
}

export type ErrorKind = 'total' | 'own';

interface ErrorDistribution {
  readonly extent: Extent;
  /** Counts of the errors, in bins centred on equal steps from minus the largest error to plus it. */
  readonly histogram: readonly number[];
}

/**
 * A value that an edit leaves alone keeps its facts, and so its figures.
 * Not so a refusal, which names a line, or data whose scales are another value.
 */
const figuresByFacts = new WeakMap<ValueFacts, Omit<ValuePrecision, 'id'>>();

/** Keeps small figures for each value, and tensors for one value at a time. */
export class Precision {
  /** Whether every value has its figures. */
  isComplete = false;
  private readonly figures = new Map<string, ValuePrecision>();
  private lastAlone: { readonly id: string; readonly actual: Tensor; readonly reference: Reference } | undefined;
  /** Kept so that moving through the slices of a large value does not go over all of it each time. */
  private readonly distributions = new Map<string, ErrorDistribution>();
  private readonly scales: ReadonlyMap<Value, Value>;
  private readonly printRefusal: ReturnType<typeof refusalPrinter>;

  constructor(private readonly session: Session) {
    this.printRefusal = refusalPrinter(session.request.source);
    this.scales = session.entry ? scalesOfData(session.entry.func, session.release.ops) : new Map();
  }

  private compared(id: string): ComparedValue {
    return this.session.f64.compare(this.session.value(id).value);
  }

  /** A value and what one kind of its error is measured against. */
  pair(id: string, kind: ErrorKind): [actual: Tensor, reference: Reference] {
    const { actual, total, alone } = this.compared(id);
    if (kind === 'own' && (this.lastAlone?.id !== id || this.lastAlone.actual !== actual))
      this.lastAlone = { id, actual, reference: alone() };
    const reference = kind === 'own' ? this.lastAlone!.reference : total;
    return [isComparable(reference) ? readLike(actual, reference) : actual, reference];
  }

  /** For data that an op takes or gives beside its scales. The scale of each element is that of the real run. */
  private separateScale(id: string): { name: string; read: Reader } | undefined {
    const data = this.session.value(id);
    const scale = this.scales.get(data.value);
    const scaleId = scale && this.session.idOf(scale);
    if (!scale || !this.session.report.values.some((value) => value.id === scaleId)) return undefined;
    const { tensor } = this.session.value(scaleId!);
    const [read, blockSize] = [valueReader(tensor), data.tensor.codes.length / tensor.codes.length];
    return Number.isInteger(blockSize)
      ? { name: scale.name, read: (index) => read(Math.floor(index / blockSize)) }
      : undefined;
  }

  private compare(tensor: Reference, reference: Reference, scale?: Reader): Measurement {
    if (!isComparable(reference)) return { notComparable: this.printRefusal(reference) };
    return isComparable(tensor)
      ? measureError(readLike(tensor, reference), readLike(reference, tensor), scale)
      : this.compare(reference, tensor);
  }

  private known(id: string): ValuePrecision | undefined {
    const { value, facts } = this.session.value(id);
    const shared = this.scales.has(value) ? undefined : figuresByFacts.get(facts);
    return this.figures.get(id) ?? (shared && { ...shared, id });
  }

  /** Measures every value, in an order that computes nothing twice. */
  *measureAll(): Job<void> {
    const { session } = this;
    const pending = session.values.filter(({ id }) => !this.known(id));
    const sizeOf = ({ facts }: Computed): number => elementCount(facts.shape) + 1;
    const total = pending.reduce((sum, computed) => sum + sizeOf(computed), 0);
    let done = 0;
    for (const value of pending.length > 0 ? session.f64.inOrder(pending.map(({ value }) => value)) : []) {
      if (value) done += sizeOf(session.value(this.of(session.idOf(value)!).id));
      yield done / total;
    }
    this.isComplete = true;
  }

  total(id: string): Measurement {
    return this.known(id)?.total ?? this.compare(...this.pair(id, 'total'), this.separateScale(id)?.read);
  }

  of(id: string): ValuePrecision {
    const known = this.known(id);
    if (known) return known;
    const [{ actual, total: whole }, [, alone]] = [this.compared(id), this.pair(id, 'own')];
    const [total, scale] = [this.total(id), this.separateScale(id)];
    const own = alone === whole ? total : this.compare(actual, alone, scale?.read);
    // A NaN scale is a loss of the real run, which neither reference has.
    const finiteScale =
      scale && ((index: number): number => (Number.isFinite(scale.read(index)) ? scale.read(index) : 1));
    const inherited =
      alone === actual
        ? total
        : alone === whole && isComparable(whole)
          ? NO_ERROR
          : this.compare(alone, whole, finiteScale);
    const figures = { id, scaledBy: scale?.name, total, own, inherited };
    this.figures.set(id, figures);
    if (!scale && [total, own, inherited].every(isMeasured)) figuresByFacts.set(this.session.value(id).facts, figures);
    return figures;
  }

  map(id: string, kind: ErrorKind, plane: Plane): (Picture & ErrorDistribution) | undefined {
    const [actual, reference] = this.pair(id, kind);
    if (!isComparable(reference)) return undefined;
    const [readError, count] = [errorReader(actual, reference), actual.codes.length];
    if (!this.distributions.has(kind + id)) {
      const extent = extentOf(count, readError);
      const histogram = errorHistogram(count, readError, Math.max(-extent.min, extent.max));
      this.distributions.set(kind + id, { extent, histogram });
    }
    return { ...this.distributions.get(kind + id)!, grid: reducePlane(plane, readError) };
  }
}

const precisions = new WeakMap<Session, Precision>();

export function precisionOf(session: Session): Precision {
  if (!precisions.has(session)) precisions.set(session, new Precision(session));
  return precisions.get(session)!;
}

/** In elements: little enough to be done after every keystroke. */
const QUICK_WORK = 500_000;

/** Undefined for a large run, unless the work has been done already. */
export function quickPrecisionOf(session: Session): Precision | undefined {
  const precision = precisionOf(session);
  return precision.isComplete || session.work <= QUICK_WORK ? precision : undefined;
}

/** Of every value, in source order. */
export function* programPrecision(session: Session, _question: object): Job<ValuePrecision[]> {
  yield* precisionOf(session).measureAll();
  return session.report.values.map(({ id }) => precisionOf(session).of(id));
}

/** Undefined if the value is not comparable. */
export function errorMap(
  session: Session,
  { valueId, plane, kind }: PlaneQuestion & { kind: ErrorKind },
): (Picture & ErrorDistribution) | undefined {
  return precisionOf(session).map(valueId, kind, plane);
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
