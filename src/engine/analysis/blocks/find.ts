import { E8M0, MX_BLOCK_SIZE, MX_ELEMENT_FORMATS } from '../../formats';
import { elementCount, elementOf, formatOf, walk } from '../../ir';
import type { Operation, Value } from '../../ir';
import { runsOtherOps } from '../../opdef';
import type { OpDefinition, Registry } from '../../opdef';
import type { Computed, RunView } from '../explain';

/** A packed value, or data with the value that holds its scales. */
export interface BlockValue {
  readonly data: Computed;
  readonly scale?: Computed;
}

export const scaleCodesOf = ({ data, scale }: BlockValue): ArrayLike<number> =>
  data.tensor.scales ?? (scale!.tensor.codes as Uint8Array);

const isPair = (data: Value, scale: Value | undefined): scale is Value =>
  scale !== undefined &&
  formatOf(elementOf(scale.type)) === E8M0 &&
  elementOf(data.type).kind !== 'block-scaled' &&
  MX_ELEMENT_FORMATS.some((format) => format === formatOf(elementOf(data.type)));

type Pair = readonly [data: Value, scale: Value];

/** The ops that take or give MX data and its scales all put the scales right after the data. */
function blockPairsOf(op: Operation, definition: OpDefinition | undefined): Pair[] {
  if (!definition?.evaluate || runsOtherOps(definition) || definition.scaleOperand !== undefined) return [];
  return [op.operands, op.results].flatMap((values) =>
    values.flatMap((data, position): Pair[] => {
      const scale = values[position + 1];
      return isPair(data, scale) ? [[data, scale]] : [];
    }),
  );
}

/** The data of an op that applies a scale is its narrower side. */
function scaledPairOf({ operands, results }: Operation, definition: OpDefinition | undefined): Pair[] {
  const [input, result, scale] = [operands[0], results[0], operands[definition?.scaleOperand ?? -1]];
  if (!input || !result || !scale) return [];
  const bitsOf = ({ type }: Value): number => formatOf(elementOf(type))?.bits ?? 0;
  return [[bitsOf(input) < bitsOf(result) ? input : result, scale]];
}

/** For each value that is data to some scales: those that it is made with, or else first used with. */
export function scalesOfData(func: Operation, ops: Registry): Map<Value, Value> {
  const scales = new Map<Value, Value>();
  walk(func, (op) => {
    const definition = ops.get(op.name);
    for (const [data, scale] of [...blockPairsOf(op, definition), ...scaledPairOf(op, definition)])
      if (!scales.has(data)) scales.set(data, scale);
  });
  return scales;
}

const formBlocks = ({ facts: data }: Computed, { facts: scale }: Computed): boolean =>
  data.shape.at(-1)! % MX_BLOCK_SIZE === 0 && elementCount(scale.shape) * MX_BLOCK_SIZE === elementCount(data.shape);

/** In the order of their data. Data that is used with two different scales is listed twice. */
export function findBlockValues(run: RunView): BlockValue[] {
  const scalesOf = new Map<Computed, Set<Computed>>();
  walk(run.func, (op) => {
    for (const pair of blockPairsOf(op, run.ops.get(op.name))) {
      const [data, scale] = pair.map((value) => run.find(value));
      if (data && scale && formBlocks(data, scale))
        scalesOf.set(data, (scalesOf.get(data) ?? new Set<Computed>()).add(scale));
    }
  });
  return run.values
    .filter(({ facts }) => elementCount(facts.shape) > 0)
    .flatMap((data): BlockValue[] =>
      data.facts.blockScaled ? [{ data }] : [...(scalesOf.get(data) ?? [])].map((scale) => ({ data, scale })),
    );
}

interface BlockChoice {
  readonly value: BlockValue;
  /** The element of its data that answers to the selected one, if any does. */
  readonly element: number | undefined;
}

/** The value that the selected one is part of. `scaleId` decides between pairs that share their data. */
export function blockValueOf(
  values: readonly BlockValue[],
  selected: Computed | undefined,
  scaleId: string | null,
): BlockValue | undefined {
  const own = values.filter(({ data }) => data === selected);
  return (
    own.find(({ scale }) => scale?.id === scaleId) ?? own[0] ?? values.find(({ scale }) => scale && scale === selected)
  );
}

/** For a selected value that is not block-scaled: one that it is made from or into, else the nearest before it. */
export function chooseBlockValue(
  values: readonly BlockValue[],
  selected: Computed | undefined,
  element: number,
  scaleId: string | null,
): BlockChoice {
  const own = blockValueOf(values, selected, scaleId);
  if (own) return { value: own, element: own.data === selected ? element : element * MX_BLOCK_SIZE };
  const uses = (user: Computed | undefined, used: Computed | undefined): boolean =>
    used !== undefined && (user?.value.definingOp?.operands.includes(used.value) ?? false);
  const value =
    values.find(({ data }) => uses(selected, data) || uses(data, selected)) ??
    values.findLast(({ data }) => data.value.span.start < (selected?.value.span.start ?? 0)) ??
    values[0]!;
  return { value, element: String(value.data.facts.shape) === String(selected?.facts.shape) ? element : undefined };
}
