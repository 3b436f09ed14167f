import { E8M0, MX_BLOCK_SIZE, MX_ELEMENT_FORMATS } from '../../formats';
import { walk } from '../../ir';
import type { Value } from '../../ir';
import type { Computed, RunView } from '../explain';

/** A packed value, or data with the value that holds its scales. */
export interface BlockValue {
  readonly data: Computed;
  readonly scale?: Computed;
}

export const scaleCodesOf = ({ data, scale }: BlockValue): ArrayLike<number> =>
  data.tensor.scales ?? (scale!.tensor.codes as Uint8Array);

const formBlocks = ({ tensor: data }: Computed, { tensor: scale }: Computed): boolean =>
  !data.scales &&
  MX_ELEMENT_FORMATS.includes(data.format) &&
  scale.format === E8M0 &&
  data.shape.at(-1)! % MX_BLOCK_SIZE === 0 &&
  scale.codes.length * MX_BLOCK_SIZE === data.codes.length;

/** The ops that take or give a pair all put the scales right after the data. */
function pairsAmong(run: RunView, values: readonly Value[]): BlockValue[] {
  const computed = values.map((value) => run.find(value));
  return computed.flatMap((data, position) => {
    const scale = computed[position + 1];
    return data && scale && formBlocks(data, scale) ? { data, scale } : [];
  });
}

/** In the order of their data. Data that is used with two different scales is listed twice. */
export function findBlockValues(run: RunView): BlockValue[] {
  const scalesOf = new Map<Computed, Set<Computed>>();
  walk(run.func, ({ name, operands, results }) => {
    if (!name.endsWith('_block_scaled')) return;
    for (const { data, scale } of [...pairsAmong(run, operands), ...pairsAmong(run, results)])
      scalesOf.set(data, (scalesOf.get(data) ?? new Set<Computed>()).add(scale!));
  });
  return run.values
    .filter(({ tensor }) => tensor.codes.length > 0)
    .flatMap((data): BlockValue[] =>
      data.tensor.scales ? [{ data }] : [...(scalesOf.get(data) ?? [])].map((scale) => ({ data, scale })),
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
  return { value, element: String(value.data.tensor.shape) === String(selected?.tensor.shape) ? element : undefined };
}
