// What is shown of a pinned run beside the present one.
import type { ValueSummary } from '../../run';
import type { Extent, HeatGrid, Picture } from '../heat-grid';
import type { Measurement } from '../precision/precision';
import type { LineChange } from './line-changes';

export interface Sides<Side> {
  readonly pinned: Side;
  readonly now: Side;
}

export interface MeasuredValue {
  readonly value: ValueSummary;
  readonly error: Measurement;
}

/** A side is undefined if that run has no such value. */
export interface ValuePair extends Sides<MeasuredValue | undefined> {
  /** Its position among the results, if that is how it was matched. */
  readonly result: number | undefined;
  /** Undefined unless both runs have the value, in one shape. */
  readonly differing: number | undefined;
}

export interface RunContrast {
  readonly settings: readonly (Sides<string> & { readonly name: string })[];
  readonly lines: { readonly shown: readonly LineChange[]; readonly count: number };
  readonly pairs: readonly ValuePair[];
  /** Why the pinned run gave no results. */
  readonly pinnedFailure: string | undefined;
}

export interface PairMaps extends Sides<HeatGrid | undefined> {
  /** Of both values, so that they share a colour scale. */
  readonly extent: Extent;
  /** Now minus pinned. */
  readonly difference: Picture | undefined;
}

export interface PairElement extends Sides<string | undefined> {
  readonly difference: number | undefined;
}
