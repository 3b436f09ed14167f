// What the Blocks panel is sent.
import { blockOf } from '../../formats';
import type { ScaleRule } from '../../formats';
import { scaleRuleOf } from '../../ir';
import type { Shape } from '../../ir';
import type { Session } from '../../run';
import type { ElementQuestion } from '../element';
import { viewOf } from '../explain';
import { blockContents, blockOverview, chooseBlockValue, findBlockValues } from '.';
import type { BlockContents, BlockMeasure, BlockOverview, BlockValue } from '.';

export interface BlockValueSummary {
  readonly dataId: string;
  /** Null if the value is packed. */
  readonly scaleId: string | null;
  readonly name: string;
  readonly scaleName: string | undefined;
  readonly shape: Shape;
  readonly formatName: string;
  /** By which its scales were chosen, if any rule chose them. */
  readonly scaleRule: ScaleRule;
}

export interface BlocksAnswer {
  readonly values: readonly BlockValueSummary[];
  readonly chosen: BlockValueSummary;
  /** The element of the chosen value that answers to the selected one, if any does. */
  readonly element: number | undefined;
  readonly contents: BlockContents;
}

export type BlockMap = BlockOverview & { readonly of: BlockValueSummary };

const summarize = ({ data, scale }: BlockValue): BlockValueSummary => ({
  dataId: data.id,
  scaleId: scale?.id ?? null,
  name: data.value.name,
  scaleName: scale?.value.name,
  shape: data.facts.shape,
  formatName: data.facts.format.name,
  scaleRule: scaleRuleOf(data.facts.element),
});

export function hasBlocks(session: Session, _args: null): boolean {
  return findBlockValues(viewOf(session)).length > 0;
}

/** The run's block-scaled values, and the block that answers to the selected element. Null if there are none. */
export function selectedBlock(session: Session, question: ElementQuestion | null): BlocksAnswer | null {
  const run = viewOf(session);
  const values = findBlockValues(run);
  if (values.length === 0) return null;
  const selected = question ? session.value(question.valueId) : undefined;
  const { value, element } = chooseBlockValue(values, selected, question?.element ?? 0, question?.scaleId ?? null);
  return {
    values: values.map(summarize),
    chosen: summarize(value),
    element,
    contents: blockContents(run, value, blockOf(element ?? 0)),
  };
}

/** Null if the run has no such value. */
export function blockMap(
  session: Session,
  { dataId, scaleId, measure }: Pick<BlockValueSummary, 'dataId' | 'scaleId'> & { measure: BlockMeasure },
): BlockMap | null {
  const run = viewOf(session);
  const value = findBlockValues(run).find(({ data, scale }) => data.id === dataId && (scale?.id ?? null) === scaleId);
  return value ? { ...blockOverview(run, value, measure), of: summarize(value) } : null;
}
