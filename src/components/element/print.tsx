import type { ReactNode } from 'react';
import { exponentOf, printApproximate } from '../../engine/formats';
import type { Exact } from '../../engine/formats';

/** Enough to tell any two f32 values apart. */
export const DIGITS = 9;

export const printExact = (x: Exact): string => printApproximate(x, DIGITS);

/** `= 0.5`, or `≈ 0.333` for a number that was printed as `≈0.333`. */
export const withRelation = (printed: string): string =>
  printed.startsWith('≈') ? `≈ ${printed.slice(1)}` : `= ${printed}`;

/** A power of two, or NaN. It reads and copies as 2^n. */
export function Power({ of }: { readonly of: number }): ReactNode {
  if (Number.isNaN(of)) return 'NaN';
  return (
    <span style={{ position: 'relative', whiteSpace: 'nowrap' }}>
      2<span className="visually-hidden">^</span>
      <sup style={{ lineHeight: 0 }}>{String(exponentOf(of)).replace('-', '−')}</sup>
    </span>
  );
}
