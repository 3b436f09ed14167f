// What a comparison can be asked, and how its rows are named and listed. The UI thread loads this file, so it stays light.
import type { CompareRow } from './figures';

/** `scaled` divides by scales that the user gives, as arith.scaling_truncf does. */
export const KERNEL_KINDS = ['cast', 'scaled', 'mx', 'nvfp4'] as const;
export type KernelKind = (typeof KERNEL_KINDS)[number];

/** The format of the scales that a kernel makes. */
export const SCALE_FORMAT_OF_KERNEL: Readonly<Partial<Record<KernelKind, string>>> = {
  mx: 'f8E8M0FNU',
  nvfp4: 'f8E4M3FN',
};

/** Sorts by `order`. Among equals the better QSNR comes first, and rows that could not be measured are always last. */
export function sortRows(rows: readonly CompareRow[], order: (a: CompareRow, b: CompareRow) => number): CompareRow[] {
  const unmeasured = ({ qsnr }: CompareRow): number => Number(Number.isNaN(qsnr));
  return rows.toSorted((a, b) => unmeasured(a) - unmeasured(b) || order(a, b) || b.qsnr - a.qsnr || 0);
}

export type { SchemeOptions as CompareOptions } from '../../tensor/quantize';
