// What is found in a checkpoint, in words and as a table. The page imports this file.
import type { TableRows } from '../export/tables';
import { printDecibels } from '../model/wording';
import type { OriginalFit, TensorInside } from './inside';
import type { TensorRow } from './table';

/** Those that a whole checkpoint is held against, unless others are chosen. */
export const CHECKPOINT_FORMATS: readonly string[] = ['mxfp4/floor', 'nvfp4', 'int4-g32', 'mxfp8-e4m3/floor'];

const printCount = (count: number): string => count.toLocaleString('en');

export function describeScales({ scales: { count, nan, zero, smallest, largest }, scaleFormat }: TensorInside): string {
  const kinds = [
    [nan, 'NaN'],
    [zero, 'zero'],
    [smallest, 'at the smallest value'],
    [largest, 'at the largest value'],
  ] as const;
  const found = kinds.filter(([some]) => some > 0).map(([some, kind]) => `${printCount(some)} ${kind}`);
  return `${printCount(count)} ${scaleFormat} ${count === 1 ? 'scale' : 'scales'}: ${found.join(', ') || 'none is NaN, zero or at its limit'}.`;
}

export function describeFit({ qsnr, largestError, rules, blocksTried }: OriginalFit): string {
  const error = `Against the original: QSNR ${printDecibels(qsnr)}, largest error ${Number(largestError.toPrecision(3))}.`;
  const [best] = rules;
  if (!best || blocksTried === 0) return `${error} Narrowcast has no rule to hold its scales against.`;
  const names = rules.filter(({ blocks }) => blocks === best.blocks).map(({ rule }) => rule);
  const tried = `${printCount(blocksTried)} ${blocksTried === 1 ? 'scale' : 'scales'} tried`;
  if (best.blocks < blocksTried)
    return `${error} No known rule gives all ${tried}; the nearest, ${best.rule}, gives ${printCount(best.blocks)}.`;
  return `${error} The rule ${names.join(' or ')} gives all ${tried}${names.length > 1 ? '; the data cannot tell these apart' : ''}.`;
}

export const noteOnRow = ({ problem, isQuantized, nonFinite }: TensorRow): string =>
  problem ??
  [
    isQuantized && 'quantized already, so the figures are of its decoded values',
    nonFinite && `${nonFinite} values are not finite`,
  ]
    .filter(Boolean)
    .join('; ');

export const checkpointRows = (rows: readonly TensorRow[], formats: readonly string[]): TableRows => [
  ['tensor', 'shape', 'stored as', 'stored bits', ...formats.map((format) => `${format} QSNR dB`), 'note'],
  ...rows.map((row) => [
    row.name,
    row.shape?.join('x') ?? null,
    row.stored,
    row.storedBits && Number(row.storedBits.toFixed(3)),
    ...formats.map((_, i) => (row.figures[i] ? Number(row.figures[i].qsnr.toFixed(3)) : null)),
    noteOnRow(row),
  ]),
];
