// A model's figures in words and as a table, for the page and the command line. The page imports this file.
import type { TableRows } from '../export/tables';
import type { LayerSummary } from './layers';
import type { Quality } from './quality';
import type { Size } from './size';
import type { SweepCell } from './sweep';

export function printDecibels(qsnr: number): string {
  if (qsnr === Infinity) return 'exact';
  return Number.isFinite(qsnr) ? `${qsnr.toFixed(2)} dB` : 'not finite';
}

export const printPercent = (share: number): string => `${(100 * share).toFixed(1)}%`;

const UNITS = ['B', 'kB', 'MB', 'GB'];

export function printBytes(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(power > 0 ? 4 : 3))} ${UNITS[power]}`;
}

export const describeSize = ({ bytes, bitsPerWeight }: Size): string =>
  `${printBytes(bytes)}, ${bitsPerWeight.toFixed(2)} bits a weight`;

export function describeQuality({ qsnr, largestError, agreement, accuracy, baseAccuracy, samples }: Quality): string {
  const figures = [
    `QSNR ${printDecibels(qsnr)}`,
    `largest error ${Number(largestError.toPrecision(3))}`,
    agreement !== null && `top-1 agreement ${printPercent(agreement)}`,
    accuracy !== null && `accuracy ${printPercent(accuracy)} (${printPercent(baseAccuracy!)} without a plan)`,
  ];
  return `${figures.filter(Boolean).join(', ')}, over ${samples} ${samples === 1 ? 'sample' : 'samples'}`;
}

export const printLayerShape = (shape: readonly number[] | null): string => (shape ? shape.join('x') : '?');

/** With a column for each format that was swept. */
export function layerRows(layers: readonly LayerSummary[], cells: readonly SweepCell[] = []): TableRows {
  const formats = [...new Set(cells.map(({ format }) => format))];
  const qsnrs = new Map(cells.map(({ layer, format, qsnr }) => [`${layer} ${format}`, Number(qsnr.toFixed(2))]));
  const header = [
    'layer',
    'name',
    'op',
    'operands',
    'result',
    'weights',
    'multiply-adds',
    'weight format',
    'activation format',
    'bytes',
  ];
  return [
    [...header, ...formats.map((format) => `QSNR in dB with this layer alone in ${format}`)],
    ...layers.map(({ layer, name, op, factors, shape, size, multiplyAdds, formats: given, plannedSize }) => [
      layer,
      name,
      op,
      factors.map((factor) => printLayerShape(factor.shape)).join(' by '),
      printLayerShape(shape),
      size.weights,
      multiplyAdds,
      given.weights,
      given.activations,
      plannedSize.bytes,
      ...formats.map((format) => qsnrs.get(`${layer} ${format}`) ?? null),
    ]),
  ];
}
