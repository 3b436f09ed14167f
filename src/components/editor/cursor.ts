// Moving the cursor selects the function and the value there. Typing selects nothing.
import type { FunctionSummary, Position, Range, RunReport, ValueSummary } from '../../engine/api';
import { select, selectFunction, useStore } from '../../state/store';
import { monaco } from './monaco';
import { toMonacoRange, toPosition } from './ranges';
import type { CodeEditor } from './ranges';

const holdsLine = ({ start, end }: Range, { line }: Position): boolean => line >= start.line && line <= end.line;
const isBefore = (a: Position, b: Position): boolean => (a.line - b.line || a.column - b.column) <= 0;

function functionAt(functions: readonly FunctionSummary[], position: Position): FunctionSummary | undefined {
  const near = functions.filter(({ range }) => holdsLine(range, position));
  return near.findLast(({ range }) => isBefore(range.start, position)) ?? near[0];
}

function valueAt({ values }: RunReport, position: Position, line: string): ValueSummary | undefined {
  const offset = position.column - 1;
  const name = [...line.matchAll(/%[\w$.-]+(?:#\d+)?/g)].find(
    ({ index, 0: text }) => offset >= index && offset <= index + text.length,
  )?.[0];
  const named = values.findLast((value) => value.name === name && isBefore(value.range.start, position));
  if (named) return named;
  const innermost = values.findLast(({ opName, opRange }) => opName !== undefined && holdsLine(opRange, position));
  const opRange = innermost && toMonacoRange(innermost.opRange);
  return opRange && values.find((value) => !value.planned && toMonacoRange(value.opRange).equalsRange(opRange));
}

/** Once named, the function under the cursor stays in view while an edit breaks it, rather than give way to a sound one. */
function nameShownFunction(cursor: Position): void {
  const { document, inspection, run } = useStore.getState();
  if (document.selection.functionId !== null || !inspection) return;
  const here = functionAt(inspection.functions, cursor);
  if (here && here.id === run?.report.functionId) select({ functionId: here.id });
}

export function followCursor(editor: CodeEditor): () => void {
  /** The cursor has moved, and the check or the run that says what is there has yet to come. */
  let isPending = false;
  let isSelecting = false;

  function settle(): void {
    const { cursor, document, inspection, inspectedSource, run, runStatus } = useStore.getState();
    if (!cursor || !inspection || inspectedSource !== document.source) return;
    const { functionId, valueId } = document.selection;
    const here = functionAt(inspection.functions, cursor);
    if (!isPending) {
      const isRenamed = functionId !== null && !inspection.functions.some(({ id }) => id === functionId);
      if (here && isRenamed && editor.hasTextFocus()) select({ functionId: here.id });
      return;
    }
    const report = run?.request.source === document.source ? run.report : undefined;
    if (here && here.id !== (functionId ?? report?.functionId)) return selectFunction(here.id);
    const hasRun = report !== undefined && report.functionId === here?.id;
    isPending = here !== undefined && !hasRun && (here.sound || runStatus.kind === 'running');
    const value = hasRun && valueAt(report, cursor, editor.getModel()?.getLineContent(cursor.line) ?? '');
    if (!value || value.id === valueId) return;
    // Between values of one shape, the user is following one element.
    const sameShape = report.values.find(({ id }) => id === valueId)?.shape.join() === value.shape.join();
    select({ functionId: report.functionId, valueId: value.id, ...(sameShape ? {} : { element: 0 }) });
  }

  function settleOnce(): void {
    isSelecting = true;
    settle();
    isSelecting = false;
  }

  editor.onDidChangeCursorPosition(({ position, reason }) => {
    useStore.setState({ cursor: toPosition(position) });
    nameShownFunction(toPosition(position));
    if (reason !== monaco.editor.CursorChangeReason.Explicit || !editor.getSelection()?.isEmpty()) return;
    isPending = true;
    settleOnce();
  });

  return useStore.subscribe((state, before) => {
    if (isSelecting) return;
    if (state.document.selection !== before.document.selection) isPending = false;
    if (state.inspection !== before.inspection || state.run !== before.run) settleOnce();
  });
}
