// Shows in the text what the rest of the page points at: the selected value, and a range to reveal.
import { resolveValue } from '../../state/run-hooks';
import { useStore } from '../../state/store';
import type { AppState } from '../../state/store';
import styles from './editor.module.css';
import { monaco } from './monaco';
import { toMonacoRange } from './ranges';
import type { CodeEditor } from './ranges';

const REVEAL_MS = 1200;
const stickiness = monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges;

export function showSelection(editor: CodeEditor): () => void {
  const marks = editor.createDecorationsCollection();
  let scrolledTo: string | undefined;

  function update({ run, document, opened }: AppState): void {
    if (run?.request.source !== document.source) return;
    const { functionId, valueId } = document.selection;
    const value = resolveValue(run.report, valueId);
    if (!value) return marks.clear();
    const range = toMonacoRange(value.range);
    marks.set([
      { range, options: { className: styles.selectedName, stickiness } },
      { range: toMonacoRange(value.opRange), options: { linesDecorationsClassName: styles.selectedOp, stickiness } },
    ]);
    const choice = [opened, run.report.functionId, valueId].join();
    const isChosen = valueId !== null || (functionId !== null && scrolledTo?.startsWith(`${opened},`) !== true);
    if (isChosen && choice !== scrolledTo && !editor.hasTextFocus()) editor.revealRangeInCenterIfOutsideViewport(range);
    scrolledTo = choice;
  }

  update(useStore.getState());
  return useStore.subscribe((state, before) => {
    if (state.run !== before.run || state.document.selection !== before.document.selection) update(state);
  });
}

export function followReveals(editor: CodeEditor): () => void {
  const marks = editor.createDecorationsCollection();
  let fading: ReturnType<typeof setTimeout> | undefined;
  return useStore.subscribe(({ reveal }, before) => {
    if (!reveal || reveal === before.reveal) return;
    if (!reveal.range) return editor.focus();
    const range = toMonacoRange(reveal.range);
    editor.revealRangeInCenterIfOutsideViewport(range.collapseToStart());
    marks.set([{ range: range.collapseToStart(), options: { className: styles.revealed, isWholeLine: true } }]);
    clearTimeout(fading);
    fading = setTimeout(() => marks.clear(), REVEAL_MS);
    if (!reveal.focus) return;
    editor.focus();
    editor.trigger('reveal', '_moveTo', { position: range.getStartPosition() });
  });
}
