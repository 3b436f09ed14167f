// Keeps the editor's text and the document's source the same.
import { LIMITS } from '../../engine/api/constants';
import { notify, updateDocument, useStore } from '../../state/store';
import { LANGUAGE } from './highlighting';
import { monaco } from './monaco';
import type { CodeEditor } from './ranges';

/** Wrapping a line this long would slow every keystroke. */
const HUGE_LINE = /^.{20000}/m;

const PAST_LIMIT = `past the limit of ${LIMITS.sourceLength / 2 ** 20} MB`;

/** Replaces only what differs, as one step of undo, so that the cursor and the scroll position stay. */
function replaceText(editor: CodeEditor, model: monaco.editor.ITextModel, source: string): void {
  const [before, after] = [model.getLinesContent(), source.split(/\r\n?|\n/)];
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter - 1 && before[head] === after[head]) head++;
  while (head + tail < shorter - 1 && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const lastLine = before.length - tail;
  const range = new monaco.Range(head + 1, 1, lastLine, model.getLineMaxColumn(lastLine));
  const selections = editor.getSelections();
  editor.pushUndoStop();
  editor.executeEdits(
    'document',
    [{ range, text: after.slice(head, after.length - tail).join('\n') }],
    () => selections,
  );
  editor.pushUndoStop();
}

export function bindText(editor: CodeEditor): () => void {
  let shown = '';
  let isReplacing = false;

  function wrapToSuit(source: string): void {
    const wordWrap = HUGE_LINE.test(source) ? 'off' : 'on';
    if (wordWrap !== editor.getRawOptions().wordWrap) editor.updateOptions({ wordWrap });
  }

  function adopt(source: string): void {
    shown = source;
    // Not during an edit, which has yet to place the cursor.
    queueMicrotask(() => wrapToSuit(shown));
  }

  function open(source: string): void {
    const previous = editor.getModel();
    editor.setModel(null);
    shown = source;
    wrapToSuit(source);
    editor.setModel(monaco.editor.createModel(source, LANGUAGE));
    previous?.dispose();
  }

  editor.onDidChangeModelContent(() => {
    if (isReplacing) return;
    const source = editor.getValue();
    if (source.length > LIMITS.sourceLength) {
      notify(`That change was undone: it takes the text ${PAST_LIMIT}.`);
      queueMicrotask(() => void editor.getModel()?.undo());
      return;
    }
    adopt(source);
    updateDocument({ source });
  });

  open(useStore.getState().document.source);
  const unsubscribe = useStore.subscribe(({ document: { source }, opened }, before) => {
    const model = editor.getModel();
    if (opened !== before.opened) open(source);
    else if (model && source !== shown) {
      adopt(source);
      isReplacing = true;
      replaceText(editor, model, source);
      isReplacing = false;
    }
  });
  return () => {
    unsubscribe();
    editor.getModel()?.dispose();
  };
}
