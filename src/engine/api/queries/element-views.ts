// What the element pane and the Blocks panel are sent.
import type { BlockContents, BlockOverview } from '../../analysis/blocks';
import type { Explanation } from '../../analysis/explain';
import type { Shape } from '../../ir';

export type { BlockContents, Loss } from '../../analysis/blocks';
export type {
  Explanation,
  OperandElement,
  OperandUse,
  RoundingStep,
  Step,
  SumPoint,
  SumStep,
} from '../../analysis/explain';

export interface ElementQuestion {
  readonly valueId: string;
  readonly element: number;
  /** Decides between the scales of data that is used with several. */
  readonly scaleId: string | null;
}

export interface ElementAnswer {
  readonly valueId: string;
  readonly element: number;
  readonly name: string;
  readonly shape: Shape;
  readonly formatName: string;
  readonly code: bigint;
  /** `pairedName` is the value that holds the scale, unless it is packed with the data. */
  readonly scale?: { readonly code: bigint; readonly pairedName?: string };
  readonly quantization?: { readonly scale: number; readonly zeroPoint: number };
  readonly undefinedReason?: string;
  readonly op?: { readonly name: string; readonly summary: string };
  readonly why: Explanation;
}

export interface BlockValueSummary {
  readonly dataId: string;
  /** Null if the value is packed. */
  readonly scaleId: string | null;
  readonly name: string;
  readonly scaleName: string | undefined;
  readonly shape: Shape;
  readonly formatName: string;
}

export interface BlocksAnswer {
  readonly values: readonly BlockValueSummary[];
  readonly chosen: BlockValueSummary;
  /** The element of the chosen value that answers to the selected one, if any does. */
  readonly element: number | undefined;
  readonly contents: BlockContents;
}

export type BlockMap = BlockOverview & { readonly of: BlockValueSummary };
