import type { ValueSummary } from '../../engine/api';
import type { Run } from '../../state/store';
import type { Slice } from './slice';

/** What every mode of the panel is given. */
export interface Shown {
  readonly run: Run;
  readonly value: ValueSummary;
  readonly element: number;
  readonly slice: Slice;
  /** The pixels that the mode can take without scrolling. */
  readonly height: number;
}

/** `8×128 f32`; a block-scaled type is named by its elements. */
export function shortType({ shape, type, formatName, blockScaled }: ValueSummary): string {
  if (type.startsWith('!tosa.shape')) return type;
  return [shape.join('×'), blockScaled && 'MX', formatName].filter(Boolean).join(' ');
}

export const originOf = ({ opName, isInput, hole, planned }: ValueSummary): string =>
  (planned && `plan: ${planned.format}`) ?? opName ?? hole ?? (isInput ? 'argument' : 'block argument');
