import { useTheme } from '../../state/theme';
import { monaco } from './monaco';

const TOKEN_COLOURS = {
  '': 'text',
  comment: 'text-muted',
  delimiter: 'text-muted',
  op: 'accent',
  symbol: 'text',
  type: 'code-type',
  number: 'code-literal',
  string: 'code-literal',
  constant: 'code-literal',
};
const BOLD_TOKENS = ['symbol', 'comment.directive'];

const PART_COLOURS = {
  focusBorder: 'accent',
  foreground: 'text',
  'textLink.foreground': 'accent',
  'editor.background': 'surface',
  'editor.foreground': 'text',
  'editor.lineHighlightBackground': 'surface-sunken',
  'editorCursor.foreground': 'accent',
  'editorLineNumber.foreground': 'text-muted',
  'editorLineNumber.activeForeground': 'text',
  'editorLineNumber.dimmedForeground': 'text-muted',
  'editorBracketMatch.background': 'surface-hover',
  'editorBracketMatch.border': 'border-strong',
  'editorError.foreground': 'danger',
  'editorWarning.foreground': 'warning',
  'editorInfo.foreground': 'success',
  'editorWidget.background': 'surface',
  'editorWidget.border': 'border-strong',
  'editorHoverWidget.statusBarBackground': 'surface-sunken',
  'editorSuggestWidget.selectedBackground': 'accent-soft',
  'editorSuggestWidget.selectedForeground': 'text',
  'editorSuggestWidget.selectedIconForeground': 'text',
  'editorSuggestWidget.highlightForeground': 'accent',
  'editorSuggestWidget.focusHighlightForeground': 'accent',
  'list.hoverBackground': 'surface-hover',
  'list.activeSelectionBackground': 'accent-soft',
  'list.activeSelectionForeground': 'text',
  'menu.background': 'surface',
  'menu.foreground': 'text',
  'input.background': 'surface-sunken',
  'textCodeBlock.background': 'surface-sunken',
};

function applyTheme(): void {
  const style = getComputedStyle(document.documentElement);
  // The build shortens #ffffff to #fff, which Monaco refuses.
  const colour = (name: string): string =>
    style
      .getPropertyValue(`--${name}`)
      .trim()
      .replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  monaco.editor.defineTheme('narrowcast', {
    base: useTheme.getState() === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      ...Object.entries(TOKEN_COLOURS).map(([token, name]) => ({ token, foreground: colour(name) })),
      ...BOLD_TOKENS.map((token) => ({ token, fontStyle: 'bold' })),
    ],
    colors: Object.fromEntries(Object.entries(PART_COLOURS).map(([part, name]) => [part, colour(name)])),
  });
  monaco.editor.setTheme('narrowcast');
}

export function followTheme(): () => void {
  applyTheme();
  return useTheme.subscribe(applyTheme);
}
