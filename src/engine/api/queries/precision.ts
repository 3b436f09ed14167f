// A session's values against a run without rounding. Nothing is computed until it is asked for.
import { NO_ERROR, isComparable, isDiscrete, measureError, traceRun } from '../../analysis/precision';
import type { ErrorFigures, Reference, TracedValue } from '../../analysis/precision';
import type { Value } from '../../ir';
import { environmentOf } from '../../run';
import type { Session } from '../../run';
import { LineMap } from '../../syntax/lit';
import type { Tensor } from '../../tensor';

export type { ErrorFigures };

export type Measurement = ErrorFigures | { readonly notComparable: string };

export interface ValuePrecision {
  readonly id: string;
  /** Integers and MX scales are rounded alike in both runs, so they can only inherit a difference. */
  readonly discrete: boolean;
  readonly total: Measurement;
  readonly own: Measurement;
  readonly inherited: Measurement;
}

export type ErrorKind = 'total' | 'own';

export class Precision {
  private readonly figures = new Map<string, ValuePrecision>();
  private lastAlone: { readonly id: string; readonly reference: Reference } | undefined;
  private lines: LineMap | undefined;

  constructor(
    private readonly session: Session,
    private readonly traced: ReadonlyMap<Value, TracedValue>,
  ) {}

  /** A value and what one kind of its error is measured against. */
  pair(id: string, kind: ErrorKind): [actual: Tensor, reference: Reference] {
    const { actual, total, alone } = this.traced.get(this.session.value(id).value)!;
    if (kind === 'total') return [actual, total];
    if (this.lastAlone?.id !== id) this.lastAlone = { id, reference: alone() };
    return [actual, this.lastAlone.reference];
  }

  private compare(tensor: Reference, reference: Reference): Measurement {
    if (!isComparable(reference)) {
      this.lines ??= new LineMap(this.session.request.source);
      return { notComparable: `${reference.reason} (line ${this.lines.range(reference.op.nameSpan).start.line})` };
    }
    return isComparable(tensor) ? measureError(tensor, reference) : this.compare(reference, tensor);
  }

  total(id: string): Measurement {
    return this.figures.get(id)?.total ?? this.compare(...this.pair(id, 'total'));
  }

  of(id: string): ValuePrecision {
    const known = this.figures.get(id);
    if (known) return known;
    const [[actual, whole], [, alone]] = [this.pair(id, 'total'), this.pair(id, 'own')];
    const total = this.total(id);
    const own = alone === whole ? total : this.compare(actual, alone);
    const inherited =
      alone === actual ? total : alone === whole && isComparable(whole) ? NO_ERROR : this.compare(alone, whole);
    const figures = { id, discrete: isDiscrete(actual), total, own, inherited };
    this.figures.set(id, figures);
    return figures;
  }
}

const precisions = new WeakMap<Session, Precision>();

function tracePrecision(session: Session, mostWork: number): Precision | undefined {
  const { entry, request, values, endless } = session;
  if (!entry) return undefined;
  const traced = traceRun({ ...environmentOf(entry, request), func: entry.func, values, endless }, mostWork);
  if (traced) precisions.set(session, new Precision(session, traced));
  return precisions.get(session);
}

export function precisionOf(session: Session): Precision {
  const precision = precisions.get(session) ?? tracePrecision(session, Infinity);
  if (!precision) throw new Error('the text has no function');
  return precision;
}

/** In elements: little enough to be done after every keystroke. */
const QUICK_WORK = 500_000;

/** Undefined for a large run, unless the work has been done already. */
export function quickPrecisionOf(session: Session): Precision | undefined {
  return precisions.get(session) ?? tracePrecision(session, QUICK_WORK);
}
