import { blockContents, blockOverview, chooseBlockValue, findBlockValues } from '../../analysis/blocks';
import type { BlockMeasure, BlockValue } from '../../analysis/blocks';
import { viewOf } from '../../analysis/explain';
import { blockOf } from '../../formats';
import type { Session } from '../../run';
import type { BlockMap, BlockValueSummary, BlocksAnswer, ElementQuestion } from './element-views';

const summarize = ({ data, scale }: BlockValue): BlockValueSummary => ({
  dataId: data.id,
  scaleId: scale?.id ?? null,
  name: data.value.name,
  scaleName: scale?.value.name,
  shape: data.facts.shape,
  formatName: data.facts.format.name,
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
