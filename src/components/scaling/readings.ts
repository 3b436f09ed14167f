import type { ScaleReading } from '../../engine/api';
import { SERIES } from '../charts/series';
import type { SeriesStyle } from '../charts/series';

export const READINGS: Readonly<Record<ScaleReading, { readonly line: SeriesStyle; readonly who: string }>> = {
  value: { line: SERIES[0], who: 'PR 217892, E5M3 hardware' },
  exponent: { line: SERIES[1], who: 'include-f8e8m0, AMDGPU' },
  nearest: { line: SERIES[2], who: 'plain -arith-expand' },
};
