// An input that differs, confirmed by whole runs and put into words and bits.
import { toPlainTensor } from '../../data';
import { E8M0, MX_BLOCK_SIZE, printHex } from '../../formats';
import { concreteType } from '../../interpreter';
import { coordinatesOf, hexReader, plainReason, textReader, undefinedReason, valueReader } from '../../tensor';
import type { Tensor } from '../../tensor';
import type { ByRuns } from './by-runs';
import { isDifference } from './findings';
import type { Pair } from './pair';
import type { Counterexample, CounterexampleInput, DifferenceKind, ShownElement } from './verdict';

const MOST_SHOWN = 8;

function show(tensor: Tensor, index: number, trap?: string): ShownElement {
  const [reason, scale] = [trap ?? undefinedReason(tensor, index), tensor.scales?.[Math.floor(index / MX_BLOCK_SIZE)]];
  return {
    at: coordinatesOf(tensor.shape, index),
    value: textReader(tensor)(index),
    bits: hexReader(tensor)(index) + (scale === undefined ? '' : ` × ${printHex(E8M0, BigInt(scale))}`),
    ...(reason !== undefined && { undefined: briefReason(reason) }),
  };
}

/** Without what a run stores in such an element, which Diff does not look at. */
export const briefReason = (reason: string): string => plainReason(reason).replace(/;.*/, '');

/** Without `places`, the elements that are not zero. */
function elementsOf(
  tensor: Tensor,
  places: readonly number[] | undefined,
): Pick<CounterexampleInput, 'elements' | 'rest'> {
  const [read, { length }] = [valueReader(tensor), tensor.codes];
  const shown = [...(places ?? [])];
  for (let i = 0; !places && i < length && shown.length < MOST_SHOWN; i++)
    if (length <= MOST_SHOWN || !Object.is(read(i), 0)) shown.push(i);
  const elements = shown.map((index) => show(tensor, index));
  let first = -1;
  for (let i = 0; i < length; i++) {
    if (shown.includes(i)) continue;
    if (first < 0) first = i;
    if (!Object.is(read(i), read(first))) return { elements, rest: 'not listed' };
  }
  return first < 0 ? { elements } : { elements, rest: textReader(tensor)(first) };
}

/** Where the difference is expected, if it was found on one lane: the element, and those of each argument behind it. */
export interface Expectation {
  readonly lane: number;
  readonly places: readonly (readonly number[])[];
}

/** Undefined if whole runs do not differ on these arguments. */
export function confirm(
  { sides }: Pair,
  byRuns: ByRuns,
  inputs: readonly Tensor[],
  kind: DifferenceKind,
  expected?: Expectation,
): Counterexample | undefined {
  const { outcome, place, runs } = byRuns.compareOn(inputs, expected?.lane);
  if (!isDifference(outcome)) return undefined;
  const { result, index } = place!;
  const [before, after] = runs.map(({ results }) => results[result]!) as [Tensor, Tensor];
  const places = expected && expected.lane % before.codes.length === index ? expected.places : undefined;
  return {
    kind,
    inputs: inputs.map((tensor, position) => {
      const { name, type } = sides[0].arguments[position]!;
      const behind = places?.[position]?.length ? places[position] : undefined;
      return {
        name,
        type: concreteType(type, tensor.shape).text,
        ...elementsOf(tensor, behind),
        data: toPlainTensor(tensor),
      };
    }),
    result,
    format: before.format.name,
    before: show(before, index),
    after: show(after, index, runs[1]!.trap),
  };
}
