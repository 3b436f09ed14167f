import type { ReactNode } from 'react';
import type { CompareRow, Family } from '../../engine/api';

interface FamilyLook {
  readonly label: string;
  readonly color: string;
  /** Drawn around the origin. Each family has its own shape, so colour is never alone. */
  readonly path: string;
  readonly hollow?: boolean;
}

const CIRCLE = 'M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0';

export const FAMILIES: Readonly<Record<Family, FamilyLook>> = {
  mx: { label: 'MX', color: 'var(--series-1)', path: 'M-3-3h6v6h-6z' },
  nvfp4: { label: 'NVFP4', color: 'var(--series-2)', path: 'M0-4.5L4.5 0L0 4.5L-4.5 0z' },
  grouped: { label: 'Groups, channels', color: 'var(--series-5)', path: 'M0 4L4-3.5H-4z' },
  gguf: { label: 'GGUF', color: 'var(--series-6)', path: CIRCLE },
  refined: {
    label: 'Rotated or searched',
    color: 'var(--text-muted)',
    path: 'M0-4.5L4.5 0L0 4.5L-4.5 0z',
    hollow: true,
  },
  scaled: { label: 'Tensor scale', color: 'var(--series-3)', path: 'M0-4L4 3.5H-4z' },
  scalar: { label: 'No scale', color: 'var(--series-4)', path: CIRCLE, hollow: true },
  custom: { label: 'Custom', color: 'var(--text)', path: 'M-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z' },
};

export function FamilyMark({ family }: { readonly family: Family }): ReactNode {
  const { color, path, hollow } = FAMILIES[family];
  return <path d={path} fill={hollow ? 'transparent' : color} stroke={hollow ? color : 'none'} strokeWidth={1.25} />;
}

export const FamilyIcon = ({ family }: { readonly family: Family }): ReactNode => (
  <svg width="10" height="10" viewBox="-5 -5 10 10" aria-hidden>
    <FamilyMark family={family} />
  </svg>
);

export const rowName = ({ title, variant }: CompareRow): string => `${title} (${variant})`;

export const printQsnr = (qsnr: number): string =>
  qsnr === Infinity ? 'exact' : Number.isNaN(qsnr) ? 'none' : qsnr.toFixed(2);

export const printBits = (bits: number): string => bits.toFixed(2);
