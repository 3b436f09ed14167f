import { create } from 'zustand';
import type { Inspection, Position, Range, ReleaseSummary, RunReport, RunRequest, Verdict } from '../engine/api';
import { createDocument } from './document';
import type { Document, PanelId, Selection, Views } from './document';

/** A run that gave values. Its request is what queries name it by. */
export interface Run {
  readonly request: RunRequest;
  readonly report: RunReport;
  readonly milliseconds: number;
}

export type RunStatus =
  | { readonly kind: 'running' | 'current' | 'stopped-by-user' | 'no-function' }
  | { readonly kind: 'unsound'; readonly functionName: string }
  | { readonly kind: 'failed'; readonly message: string };

interface Notice {
  readonly text: string;
  readonly tone: 'warning' | 'neutral';
  readonly undo?: () => void;
}

export interface AppState {
  readonly document: Document;
  /** Counts the documents opened; zero until the first is. Edits do not change it. */
  readonly opened: number;

  readonly releases: readonly ReleaseSummary[];
  readonly inspection: Inspection | undefined;
  /** The text that `inspection` is about, which lags behind typing. */
  readonly inspectedSource: string;
  /** Of each release, worked out only while the chosen one refuses the text. */
  readonly verdicts: readonly Verdict[] | undefined;
  /** The last run that gave values; `runStatus` says whether it is of the present text. */
  readonly run: Run | undefined;
  readonly runStatus: RunStatus;
  /** What the page says of the run: `runStatus`, but `running` only once a run has taken a while. */
  readonly announcedStatus: RunStatus;

  readonly cursor: Position | undefined;
  /** A new object asks the editor to show that range. */
  readonly reveal: { readonly range?: Range; readonly focus: boolean } | undefined;
  readonly notice: Notice | undefined;
  /** The steps whose answers are shown. No link holds this, so each reader gets to predict. */
  readonly revealedSteps: readonly number[];
  readonly isAuthoring: boolean;
  readonly isPresenting: boolean;
  readonly dialog: 'documents' | 'link' | 'shortcuts' | undefined;
  /** The saved entry behind the document; none for a link or an example that has not been edited. */
  readonly savedId: string | undefined;
  /** Storage refused the latest edit. */
  readonly isUnsaved: boolean;
}

export const useStore = create<AppState>(() => ({
  document: createDocument({ source: '' }),
  opened: 0,
  releases: [],
  inspection: undefined,
  inspectedSource: '',
  verdicts: undefined,
  run: undefined,
  runStatus: { kind: 'running' },
  announcedStatus: { kind: 'running' },
  cursor: undefined,
  reveal: undefined,
  notice: undefined,
  revealedSteps: [],
  isAuthoring: false,
  isPresenting: false,
  dialog: undefined,
  savedId: undefined,
  isUnsaved: false,
}));

export function updateDocument(change: Partial<Document>): void {
  useStore.setState(({ document }) => ({ document: { ...document, ...change } }));
}

export function select(change: Partial<Selection>): void {
  updateDocument({ selection: { ...useStore.getState().document.selection, ...change } });
}

export function selectFunction(functionId: string): void {
  select({ functionId, valueId: null, element: 0 });
}

export function updateView<Panel extends PanelId>(panel: Panel, change: Partial<Views[Panel]>): void {
  const { views } = useStore.getState().document;
  updateDocument({ views: { ...views, [panel]: { ...views[panel], ...change } } });
}

export function useView<Panel extends PanelId>(panel: Panel): Views[Panel] {
  return useStore(({ document }) => document.views[panel]);
}

export function revealInEditor(range: Range, focus = false): void {
  if (focus && useStore.getState().document.isEditorFolded) updateDocument({ isEditorFolded: false });
  useStore.setState({ reveal: { range, focus } });
}

export function focusEditor(): void {
  useStore.setState({ reveal: { focus: true } });
}

/** Says what went wrong; with no text, takes the notice away. */
export function notify(text: string | undefined): void {
  useStore.setState({ notice: text === undefined ? undefined : { text, tone: 'warning' } });
}

/** Says what was done. */
export function announce(text: string, undo?: () => void): void {
  useStore.setState({ notice: { text, tone: 'neutral', undo } });
}

export function closeDialog(): void {
  useStore.setState({ dialog: undefined });
}

/** Replaces the document, and with it all that was worked out from the old one. */
export function showDocument(document: Document): void {
  useStore.setState(({ opened }) => ({
    document,
    opened: opened + 1,
    inspection: undefined,
    verdicts: undefined,
    run: undefined,
    runStatus: { kind: 'running' },
    announcedStatus: { kind: 'running' },
    cursor: undefined,
  }));
}
