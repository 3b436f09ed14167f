// What the Values panel draws.
import type { Extent, HeatGrid, Picture, Plane, PlaneQuestion } from '../../analysis/heat-grid';

export type { Extent, HeatGrid, Picture, Plane, PlaneQuestion };

export interface ValueMap extends Picture {
  readonly undefinedReasons: readonly string[];
  /** The scales of the plane's blocks, row by row, if they lie along its rows and are few. */
  readonly blockScales: readonly number[] | undefined;
}

export interface CellWindow {
  readonly row: number;
  readonly column: number;
  readonly rows: number;
  readonly columns: number;
}

export interface ValueCell {
  /** Exact, or after `≈` with enough digits to tell the element from its neighbours. */
  readonly text: string;
  readonly code: bigint;
  readonly undefinedReason: string | undefined;
}
