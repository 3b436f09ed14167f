// The one adapter from the engine's problems to Monaco's squiggles.
import type { Problem } from '../../engine/api';
import { useStore } from '../../state/store';
import type { AppState } from '../../state/store';
import { failuresFirst } from '../problems/ordered';
import { runExpectations, runFailure } from '../problems/run-failure';
import { monaco } from './monaco';
import { toMonacoRange } from './ranges';
import type { CodeEditor } from './ranges';

/** Monaco draws no more than this many. */
const MOST_MARKERS = 500;

function toMarker(problem: Problem, resource: monaco.Uri): monaco.editor.IMarkerData {
  const { range, message, help, notes, expected, beyondUpstream } = problem;
  return {
    ...toMonacoRange(range).toJSON(),
    severity: expected ? monaco.MarkerSeverity.Info : monaco.MarkerSeverity.Error,
    message: [
      expected ? `Expected, and met: ${message}` : message,
      help,
      beyondUpstream && 'mlir-opt stops before it reaches this one.',
    ]
      .filter(Boolean)
      .join('\n'),
    relatedInformation: notes.map((note) => ({
      ...toMonacoRange(note.range).toJSON(),
      resource,
      message: note.message,
    })),
  };
}

function markersOf(state: AppState, resource: monaco.Uri): monaco.editor.IMarkerData[] {
  const problems = failuresFirst(state.inspection?.problems ?? []);
  const notices = state.inspection?.notices.slice(0, MOST_MARKERS).map(({ range, message, help }) => ({
    ...toMonacoRange(range).toJSON(),
    severity: monaco.MarkerSeverity.Info,
    message: [message, help].filter(Boolean).join('\n'),
  }));
  const markers = [
    ...problems.slice(0, MOST_MARKERS).map((problem) => toMarker(problem, resource)),
    ...(notices ?? []),
    ...runExpectations(state)
      .filter(({ verdict }) => verdict === 'unmet')
      .map(({ range, message }) => ({
        ...toMonacoRange(range).toJSON(),
        severity: monaco.MarkerSeverity.Error,
        message,
      })),
  ];
  const failure = runFailure(state);
  if (!failure) return markers;
  const message = `The run stopped here: ${failure.message}`;
  return [{ ...toMonacoRange(failure.range).toJSON(), severity: monaco.MarkerSeverity.Warning, message }, ...markers];
}

export function showMarkers(editor: CodeEditor): () => void {
  function update(state: AppState): void {
    const model = editor.getModel();
    // Positions in an older text would land in the wrong place; the squiggles that are there move with the text.
    if (model && state.inspectedSource === state.document.source)
      monaco.editor.setModelMarkers(model, 'narrowcast', markersOf(state, model.uri));
  }
  update(useStore.getState());
  return useStore.subscribe((state, before) => {
    const hasRunChanged = [runFailure, runExpectations].some((part) => part(state) !== part(before));
    if (state.inspection !== before.inspection || hasRunChanged) update(state);
  });
}
