// What gather, its row forms and scatter share: they pick rows of an [N, K, C] tensor by [N, W] indices.
import { clamp } from '../../../formats';
import { DYNAMIC, printInteger } from '../../../ir';
import { anyOf, firstFinding, signless } from '../../../opdef';
import type { Evaluation, Finding } from '../../../opdef';
import type { Tensor } from '../../../tensor';
import { sizesClash, tensorND, tensorOfRanks, tosaNumber } from '../shared';

export const rowsTensor = tensorND(3);
export const indicesTensor = tensorOfRanks([2], anyOf([signless(32), signless(64)]), tosaNumber);

/** One type's word on a size that several types share. The first to mention the size needs no complaint. */
export interface SizeClaim {
  readonly of: string;
  readonly size: number;
  readonly complaint?: (known: string, size: string) => string;
}

/** The first claim that contradicts an earlier one. */
export function claimsAgree(claims: readonly SizeClaim[], help: string): Finding {
  const known = new Map<string, number>();
  return firstFinding(claims, ({ of, size, complaint }) => {
    const earlier = known.get(of) ?? DYNAMIC;
    if (earlier === DYNAMIC) known.set(of, size);
    if (!complaint || !sizesClash(earlier, size)) return undefined;
    return { message: complaint(printInteger(earlier), printInteger(size)), help };
  });
}

export const dimensionComplaint =
  (subject: string, axis: number): SizeClaim['complaint'] =>
  (known, size) =>
    `requires ${subject} dimension ${axis} to have size ${known}, got ${size}`;

/**
 * For each index, a run of rows from the operand at `position`, as the result at that position.
 * A run that does not fit is undefined; ours repeats the nearest row for those that are missing.
 */
export function gatherRows(
  { operand, numerics, result }: Evaluation,
  position: number,
  indices: Tensor,
  runLength: number,
): Tensor {
  const values = operand(position);
  const [batches = 0, rows = 0, channels = 0] = values.shape;
  const [, picks = 0] = indices.shape;
  const readIndex = numerics.reals(indices);
  return numerics.move(
    result([batches, picks * runLength, channels], position),
    [values],
    (index) => {
      const resultRow = Math.floor(index / channels);
      const pick = Math.floor(resultRow / runLength);
      const first = readIndex(pick);
      let row = first + (resultRow % runLength);
      if (first < 0 || first + runLength > rows) {
        const asked = runLength === 1 ? `index ${first} is` : `the ${runLength} rows from index ${first} reach`;
        numerics.markUndefined(`${asked} outside the rows 0 to ${rows - 1}`);
        row = clamp(row, 0, rows - 1);
      }
      return (Math.floor(pick / picks) * rows + row) * channels + (index % channels);
    },
    { kind: 'runs', length: channels },
  );
}
