import type { CompareRow } from './figures';
import type { Sample } from './sample';

const counted = (count: number, one: string, many: string): string =>
  `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;

/** What a reader must know before trusting the table. */
export function comparisonNotes({ nonFinite }: Sample, rows: readonly CompareRow[]): string[] {
  const notes: string[] = [];
  const padded = rows.find(({ family, padding }) => family === 'mx' && padding > 0) ?? rows.find((row) => row.padding);
  if (padded) {
    const name = padded.family === 'mx' ? padded.title : `${padded.title} (${padded.variant})`;
    notes.push(
      `Blocks that do not fill are padded with zeros, which count in no figure. Stored with its padding, ${name} ` +
        `takes ${Number(padded.paddedBitsPerValue.toFixed(2))} bits a value, not ${Number(padded.bitsPerValue.toFixed(2))}.`,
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
