// A summary of each op's result at the end of its line, for the lines near those in view.
import { useStore } from '../../state/store';
import { veilOf } from '../../state/veil';
import { askRun } from '../../workers/run-client';
import { describeHoles, standInsOf } from '../basis/run-basis';
import styles from './editor.module.css';
import { monaco } from './monaco';
import type { CodeEditor } from './ranges';

const WINDOW_LINES = 60;
/** Monaco draws no more of a line, and a hint beyond that would only slow typing. */
const LONGEST_LINE = 10_000;
const stickiness = monaco.editor.TrackedRangeStickiness.GrowsOnlyWhenTypingAfter;
const cursorStops = monaco.editor.InjectedTextCursorStops.None;

export function showHints(editor: CodeEditor): () => void {
  const marks = editor.createDecorationsCollection();
  let lines = { from: 0, to: 0 };

  function toMarks(line: number, text: string): monaco.editor.IModelDeltaDecoration[] {
    const range = new monaco.Range(line, 1, line, editor.getModel()!.getLineMaxColumn(line));
    if (range.endColumn > LONGEST_LINE) return [];
    // A line may wrap before the hint, but not within it.
    const hint = { content: text.replaceAll(' ', '\u00A0'), inlineClassName: styles.hint, cursorStops };
    return [{ content: ' ', cursorStops }, hint].map((after) => ({ range, options: { stickiness, after } }));
  }

  async function update(): Promise<void> {
    const { run, runStatus, announcedStatus, document } = useStore.getState();
    if (veilOf(useStore.getState())) return marks.clear();
    // The hints of the last run stay for a moment, so that typing does not make them flicker.
    if (runStatus.kind === 'running' && announcedStatus.kind !== 'running') return;
    if (runStatus.kind !== 'current' || run?.request.source !== document.source) return marks.clear();
    // The panels report a run that cannot answer.
    const hints = await askRun(run.request, 'lineHints', lines).catch(() => []);
    const marksAll = standInsOf(run).some((sentence) => sentence !== describeHoles(run.report));
    const dependent = run.report.values.filter(({ dependsOn, opName }) => dependsOn.length > 0 && opName !== undefined);
    const markedLines = new Set(dependent.map(({ opRange }) => opRange.end.line));
    const markOf = (line: number): string => (marksAll || markedLines.has(line) ? ' · stand-in' : '');
    const now = useStore.getState();
    if (now.run === run && now.document.source === document.source && !veilOf(now) && editor.getModel())
      marks.set(hints.flatMap(({ line, text }) => toMarks(line, text + markOf(line))));
  }

  function followView(): void {
    const ranges = editor.getVisibleRanges();
    const [first, last] = [ranges[0]?.startLineNumber ?? 1, ranges.at(-1)?.endLineNumber ?? 1];
    if (first >= lines.from && last <= lines.to) return;
    lines = { from: first - WINDOW_LINES, to: last + WINDOW_LINES };
    void update();
  }

  followView();
  editor.onDidScrollChange(followView);
  editor.onDidLayoutChange(followView);
  editor.onDidChangeModel(followView);
  return useStore.subscribe((state, before) => {
    const isSlow = state.announcedStatus !== before.announcedStatus && state.announcedStatus.kind === 'running';
    if (state.run !== before.run || state.runStatus !== before.runStatus || isSlow || veilOf(state) !== veilOf(before))
      void update();
  });
}
