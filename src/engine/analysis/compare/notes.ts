import type { CompareRow } from './figures';
import type { Sample } from '../../tensor/quantize';

const counted = (count: number, one: string, many: string): string =>
  `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;

/** What a reader must know before trusting the table. */
export function comparisonNotes({ nonFinite }: Sample, rows: readonly CompareRow[]): string[] {
  const notes: string[] = [];
  const padded = rows.find(({ family, padding }) => family === 'mx' && padding > 0) ?? rows.find((row) => row.padding);
  if (padded) {
    const { family, title, variant, paddedBitsPerValue, bitsPerValue } = padded;
    const name = family === 'mx' ? title : `${title} (${variant})`;
    const [stored, listed] = [paddedBitsPerValue, bitsPerValue].map((bits) => Number(bits.toFixed(2)));
    notes.push(
      `Short blocks are padded with zeros: counting those, ${name} takes ${stored} bits a value, not ${listed}.`,
    );
  }
  if (nonFinite > 0) notes.push(`${counted(nonFinite, 'value is', 'values are')} NaN or infinite, and in no figure.`);
  const lost = Math.max(0, ...rows.map((row) => row.lost));
  if (lost > 0) {
    notes.push(
      `A block that holds one gets a NaN scale. That turns up to ${counted(lost, 'finite value', 'finite values')} ` +
        'into NaN, and the block formats are measured without them.',
    );
  }
  return notes;
}
