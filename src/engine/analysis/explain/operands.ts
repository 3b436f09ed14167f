// The elements that an op read, reduced to what can be shown.
import { ratio } from '../../formats';
import type { Exact } from '../../formats';
import { codeAt } from '../../ir';
import type { Shape } from '../../ir';
import { integerReader, undefinedReason, valueReader } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';
import type { Place } from './recording';

const MOST_LISTED = 256;
const MOST_IN_FULL = 4;

export interface OperandElement {
  readonly index: number;
  readonly value: Exact;
  readonly code: bigint;
  readonly isUndefined: boolean;
  /** Why it stands out among many. */
  readonly note?: 'copied' | 'smallest' | 'largest' | 'NaN' | 'undefined' | 'all';
}

export interface OperandUse {
  /** What the op calls it. */
  readonly role: string;
  readonly name: string;
  /** Undefined if a later turn of a loop has replaced the value. */
  readonly valueId: string | undefined;
  readonly shape: Shape;
  readonly formatName: string;
  /** Read once for the whole result, like a zero point or a shape. */
  readonly isSetting: boolean;
  readonly count: number;
  /** The first that were read, and the few to show at a glance. */
  readonly listed: readonly OperandElement[];
  readonly notable: readonly OperandElement[];
}

/** What one term of a sum read from one operand: the element, or the largest in magnitude of `count`. */
export interface TermRead {
  /** Its place in the explanation's operands. */
  readonly operand: number;
  readonly element: OperandElement;
  readonly count: number;
}

/** Reads the numbers that the elements stand for, wide integers included. */
function exactReader(tensor: Tensor): Reader<Exact> {
  const { format } = tensor;
  if (format.kind === 'float' || format.fractionBits > 0) return valueReader(tensor);
  const read = integerReader(tensor, format.signed);
  return (index) => ratio(read(index));
}

/** NaN counts as larger than any number. */
export const exceeds = (a: number, b: number): boolean =>
  Math.abs(a) > Math.abs(b) || (Number.isNaN(a) && !Number.isNaN(b));

const describeAt = (tensor: Tensor, index: number, note?: OperandElement['note']): OperandElement => ({
  index,
  value: exactReader(tensor)(index),
  code: codeAt(tensor.codes, index),
  isUndefined: undefinedReason(tensor, index) !== undefined,
  note,
});

export function termReads(operands: readonly Tensor[], places: readonly Place[]): TermRead[] {
  return operands.flatMap((tensor, operand) => {
    const indices = [...new Set(places.filter((place) => place.tensor === tensor).map(({ index }) => index))];
    if (indices.length === 0) return [];
    const read = valueReader(tensor);
    const largest = indices.reduce((best, index) => (exceeds(read(index), read(best)) ? index : best));
    return { operand, element: describeAt(tensor, largest), count: indices.length };
  });
}

type Noted = readonly [index: number | undefined, note: OperandElement['note']];

function standingOut(tensor: Tensor, indices: readonly number[]): Noted[] {
  const { format } = tensor;
  const read =
    format.kind === 'integer' && format.bits > 32 ? integerReader(tensor, format.signed) : valueReader(tensor);
  const first = (beats: (a: number | bigint, b: number | bigint) => boolean): number =>
    indices.reduce((best, index) => (beats(read(index), read(best)) || Number.isNaN(read(best)) ? index : best));
  const [smallest, largest] = [first((a, b) => a < b), first((a, b) => a > b)];
  const nan = indices.find((index) => Number.isNaN(read(index)));
  const extremes: Noted[] =
    smallest === largest && nan === undefined
      ? [[smallest, 'all']]
      : [
          [smallest, 'smallest'],
          [largest, 'largest'],
        ];
  return [
    [nan, 'NaN'],
    [indices.find((index) => undefinedReason(tensor, index) !== undefined), 'undefined'],
    ...extremes,
  ];
}

export function reduceReads(
  tensor: Tensor,
  indices: readonly number[],
  copied?: number,
): Pick<OperandUse, 'shape' | 'formatName' | 'count' | 'listed' | 'notable'> {
  const chosen: Noted[] =
    copied !== undefined
      ? [[copied, 'copied']]
      : indices.length > MOST_IN_FULL
        ? standingOut(tensor, indices)
        : indices.map((index) => [index, undefined]);
  return {
    shape: tensor.shape,
    formatName: tensor.format.name,
    count: indices.length,
    listed: indices.slice(0, MOST_LISTED).map((index) => describeAt(tensor, index)),
    notable: chosen.flatMap(([index, note], place) =>
      index === undefined || chosen.findIndex(([other]) => other === index) < place
        ? []
        : describeAt(tensor, index, note),
    ),
  };
}
