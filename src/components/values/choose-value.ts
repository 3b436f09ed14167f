import type { ValueSummary } from '../../engine/api';
import { revealInEditor, select, useStore } from '../../state/store';

/** Between values of one shape the element stays, so that it can be followed through the program. */
export function chooseValue(value: ValueSummary, previous: ValueSummary): void {
  select(value.shape.join() === previous.shape.join() ? { valueId: value.id } : { valueId: value.id, element: 0 });
  // A demonstration's values are not in the editor's text.
  if (useStore.getState().run?.report.values.length) revealInEditor(value.range);
}
