import { followCursor } from './cursor';
import { followReveals, showSelection } from './highlights';
import { showHints } from './hints';
import { adaptKeyboard } from './keyboard';
import { showMarkers } from './markers';
import { monaco } from './monaco';
import { liftOnPaste } from './paste';
import { provideServices } from './services';
import { bindText } from './text-binding';
import { followTheme } from './theme';
import { passOnSwipes } from './touch';
import { TYPE_SIZE, followPresenting } from './type-size';

const FONT = "'JetBrains Mono Variable', ui-monospace, monospace";

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: 'MLIR program. To leave it, press Escape and then Tab.',
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: FONT,
  ...TYPE_SIZE,
  padding: { top: 8, bottom: 8 },
  tabSize: 2,
  detectIndentation: false,
  wrappingIndent: 'deepIndent',
  // Lines break between words, so that a type stays in one piece.
  wordWrapBreakAfterCharacters: ' \t',
  wordWrapBreakBeforeCharacters: '',
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 4,
  minimap: { enabled: false },
  guides: { indentation: false },
  matchBrackets: 'near',
  renderLineHighlightOnlyWhenFocus: true,
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  scrollBeyondLastLine: false,
  scrollbar: {
    useShadows: false,
    verticalScrollbarSize: 10,
    horizontalScrollbarSize: 10,
    alwaysConsumeMouseWheel: false,
  },
  wordBasedSuggestions: 'off',
  acceptSuggestionOnEnter: 'smart',
  suggest: { snippetsPreventQuickSuggestions: false },
  unusualLineTerminators: 'off',
};

/** Each starts its work on the editor, and gives the way to stop it. */
const PARTS = [
  bindText,
  liftOnPaste,
  adaptKeyboard,
  passOnSwipes,
  showMarkers,
  followCursor,
  showSelection,
  followReveals,
  showHints,
  provideServices,
  followPresenting,
];

/** Puts the editor in `container`, and gives the way to remove it. */
export function createEditor(container: HTMLElement): () => void {
  const stopTheme = followTheme();
  const editor = monaco.editor.create(container, OPTIONS);
  void document.fonts.load(`12px ${FONT}`).then(monaco.editor.remeasureFonts, () => undefined);
  const stops = PARTS.map((start) => start(editor));
  return () => {
    for (const stop of [stopTheme, ...stops]) stop();
    editor.dispose();
  };
}
