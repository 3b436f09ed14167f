// Where a run would come out differently under another scale reading, found by making that run.
import { E8M0, SCALE_READINGS } from '../../formats';
import type { ScaleReading } from '../../formats';
import { bodyOf } from '../../interpreter';
import { elementCount, elementOf } from '../../ir';
import type { Value } from '../../ir';
import type { Release } from '../../opdef';
import { execute, scalesReadIn } from '../../run';
import type { Outcome, Session } from '../../run';
import { textReader, undefinedReason, valueReader } from '../../tensor';
import type { Tensor } from '../../tensor';

type FunctionEntry = NonNullable<Session['entry']>;

/** How one value differs between the readings. */
export interface ReadingGap {
  /** The reading of the run. */
  readonly used: ScaleReading;
  /** The elements that some other reading changes, of `count`. */
  readonly differing: number;
  readonly count: number;
  readonly firstIndex: number;
  /** Only the other readings that change any element. */
  readonly others: readonly ScaleReading[];
  /** The element at `firstIndex` under each reading, starting with the one used. */
  readonly first: readonly { readonly reading: ScaleReading; readonly text: string }[];
}

/** An E8M0 scale is a power of two, which every reading takes as it is. */
const mayDiffer = (entry: FunctionEntry, release: Release): boolean =>
  scalesReadIn(entry, release).some(({ type }) => elementOf(type).text !== E8M0.name);

const othersThan = (used: ScaleReading): ScaleReading[] => SCALE_READINGS.filter((reading) => reading !== used);

const isOpen = (tensor: Tensor, index: number): boolean => undefinedReason(tensor, index) !== undefined;

function printElement(tensor: Tensor | undefined, index: number): string {
  if (!tensor || index >= tensor.codes.length) return 'not computed';
  return isOpen(tensor, index) ? 'undefined' : textReader(tensor)(index);
}

/** `tensorUnder` gives nothing where that reading's run stops first, or takes another branch. */
function gapOf(
  used: ScaleReading,
  own: Tensor,
  tensorUnder: (reading: ScaleReading) => Tensor | undefined,
): ReadingGap | undefined {
  const count = own.codes.length;
  const readerOf = own.format.bits > 53 && own.format.kind !== 'float' ? textReader : valueReader;
  const [read, differs] = [readerOf(own), new Uint8Array(count)];
  const others = othersThan(used).filter((reading) => {
    const other = tensorUnder(reading);
    const readOther = other && readerOf(other);
    let isDifferent = false;
    for (let i = 0; i < count; i++) {
      const isSame =
        other && i < other.codes.length && Object.is(read(i), readOther!(i)) && isOpen(own, i) === isOpen(other, i);
      if (!isSame) [differs[i], isDifferent] = [1, true];
    }
    return isDifferent;
  });
  if (others.length === 0) return undefined;
  const firstIndex = differs.indexOf(1);
  const first = [used, ...othersThan(used)].map((reading) => ({
    reading,
    text: printElement(reading === used ? own : tensorUnder(reading), firstIndex),
  }));
  return { used, differing: differs.reduce((sum, one) => sum + one, 0), count, firstIndex, others, first };
}

/** One for each of a function's results; none at all if no reading can matter. */
export function gapsOfResults(
  entry: FunctionEntry,
  release: Release,
  used: ScaleReading,
  results: readonly Tensor[],
  runUnder: (reading: ScaleReading) => Outcome,
): (ReadingGap | undefined)[] {
  if (results.length === 0 || !mayDiffer(entry, release)) return [];
  const outcomes = new Map(othersThan(used).map((reading) => [reading, runUnder(reading)]));
  return results.map((own, position) =>
    gapOf(used, own, (reading) => {
      const outcome = outcomes.get(reading);
      return outcome?.kind === 'returned' ? outcome.results[position] : undefined;
    }),
  );
}

/** In all of a run's values together. Two more runs of a larger one would hold up typing. */
const MOST_ELEMENTS = 2 ** 22;

function valuesUnder(session: Session, entry: FunctionEntry, scaleReading: ScaleReading): Map<Value, Tensor> {
  const inputs = bodyOf(entry.func)!.arguments;
  const tensors = new Map<Value, Tensor>();
  const record = (values: readonly Value[], made: readonly Tensor[]): void =>
    values.forEach((value, i) => tensors.set(value, made[i]!));
  execute(
    entry,
    { ...session.request, scaleReading },
    {
      given: () => new Map(inputs.map((input) => [input, session.value(session.idOf(input)!).tensor])),
      listener: {
        enterBlock: (block, made) => record(block.arguments, made),
        afterOp: ({ op }, made) => record(op.results, made),
      },
    },
  );
  return tensors;
}

function findGaps(session: Session): ReadonlyMap<string, ReadingGap> | undefined {
  const {
    entry,
    release,
    report,
    request: { scaleReading: used },
  } = session;
  if (!entry || report.values.length === 0 || !mayDiffer(entry, release)) return new Map();
  if (report.values.reduce((sum, { shape }) => sum + elementCount(shape), 0) > MOST_ELEMENTS) return undefined;
  const runs = new Map(othersThan(used).map((reading) => [reading, valuesUnder(session, entry, reading)]));
  return new Map(
    session.values.flatMap(({ id, value, tensor }) => {
      const gap = gapOf(used, tensor, (reading) => runs.get(reading)!.get(value));
      return gap ? [[id, gap]] : [];
    }),
  );
}

const gapsBySession = new WeakMap<Session, ReturnType<typeof findGaps>>();

/** By the id of each value that differs. Undefined where the readings may differ and the run is too large to try. */
export function gapsOfValues(session: Session): ReadonlyMap<string, ReadingGap> | undefined {
  if (!gapsBySession.has(session)) gapsBySession.set(session, findGaps(session));
  return gapsBySession.get(session);
}

/** A clause to follow "The scale readings differ:". */
export function describeGap({ used, differing, count, firstIndex, first }: ReadingGap): string {
  const each = first
    .map(({ reading, text }) => `${text} under ${reading}${reading === used ? ' (shown)' : ''}`)
    .join(', ');
  if (count === 1) return `it is ${each}`;
  const [some, all] = [differing, count].map((number) => number.toLocaleString('en'));
  return `${some} of ${all} elements change; element ${firstIndex} is ${each}`;
}

/** For each value that another scale reading would change, what it would be. */
export function readingNotes(session: Session, _args: null): ReadonlyMap<string, string> | 'untried' {
  const gaps = gapsOfValues(session);
  return gaps ? new Map([...gaps].map(([id, gap]) => [id, describeGap(gap)])) : 'untried';
}
