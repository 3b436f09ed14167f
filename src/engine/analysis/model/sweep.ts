// The effect on a model's results of narrowing one layer at a time.
import { EMPTY_PLAN, Session, atShare, formatsFor, quantizedAs } from '../../run';
import type { Job, Layer, Operands, Plan, ValueStore } from '../../run';
import type { FloatFields } from '../../formats';
import { QualityTally, runBatch } from './quality';
import type { Labels, Quality } from './quality';
import type { Batch } from './samples';
import type { Subject } from './subject';

export interface SweepChoices {
  readonly formats: readonly string[];
  readonly operands: Operands;
  readonly ownFormats: readonly FloatFields[];
}

export interface SweepCell extends Quality {
  readonly layer: string;
  readonly format: string;
}

export const planOfOne = (
  { layer, name }: Layer,
  format: string | null,
  { operands, ownFormats }: SweepChoices,
): Plan => ({
  ...EMPTY_PLAN,
  ownFormats,
  layers: [{ layer, name, ...formatsFor(format, operands) }],
});

/** Those that the choices can change. */
export const sweptLayers = ({ layers }: Subject, operands: Operands): Layer[] =>
  layers.filter(
    (layer) => !quantizedAs(layer) && layer.factors.some(({ role }) => operands === 'both' || role === operands),
  );

/**
 * `onCells` hears each cell of the first batch, and then all cells after each further one. The last layer comes first,
 * since only what follows a layer is run again.
 */
export function* sweep(
  subject: Subject,
  choices: SweepChoices,
  { batches, labels, store }: { batches: readonly Batch[]; labels: Labels | undefined; store: ValueStore },
  onCells: (cells: readonly SweepCell[]) => void,
): Job<SweepCell[]> {
  const layers = sweptLayers(subject, choices.operands).toReversed();
  const cells = choices.formats.flatMap((format) =>
    layers.map((layer) => ({ layer, format, tally: new QualityTally(labels) })),
  );
  const describe = ({ layer: { layer }, format, tally }: (typeof cells)[number]): SweepCell => ({
    layer,
    format,
    ...tally.quality,
  });
  for (const [done, batch] of batches.entries()) {
    // While this is open, the store keeps the values that each cell starts from.
    const base = yield* atShare(done / batches.length, Session.start(batch.request, batch.data, store));
    try {
      const before = yield* atShare(done / batches.length, runBatch(batch, null, store));
      for (const [i, cell] of cells.entries()) {
        const plan = planOfOne(cell.layer, cell.format, choices);
        cell.tally.add(
          batch,
          before,
          yield* atShare((done + i / cells.length) / batches.length, runBatch(batch, plan, store)),
        );
        if (done === 0) onCells([describe(cell)]);
      }
    } finally {
      base.close();
    }
    if (done > 0) onCells(cells.map(describe));
  }
  return cells.map(describe);
}
