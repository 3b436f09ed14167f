// What the element pane and the Blocks panel are sent.
import type { BlockContents, BlockOverview } from '../../analysis/blocks';
import type { Shape } from '../../ir';

export type { BlockContents, Loss } from '../../analysis/blocks';
export type { ElementAnswer, ElementQuestion } from '../../analysis/element';
export type {
  Explanation,
  OperandElement,
  OperandUse,
  RoundingStep,
  TraceStep,
  SumPoint,
  SumStep,
  SumTerm,
} from '../../analysis/explain';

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
