import { monaco } from './monaco';
import type { CodeEditor } from './ranges';

const { Escape, Shift, Tab } = monaco.KeyCode;

export function adaptKeyboard(editor: CodeEditor): () => void {
  // Tab indents only once the user is at work in the text, and leaves it again after Escape.
  const letTabLeave = (tabFocusMode: boolean): void => editor.updateOptions({ tabFocusMode });
  letTabLeave(true);
  editor.onDidBlurEditorText(() => letTabLeave(true));
  editor.onMouseUp(() => letTabLeave(false));
  editor.onKeyDown(({ keyCode }) => {
    if (keyCode !== Tab && keyCode !== Shift) letTabLeave(keyCode === Escape);
  });

  // Monaco replays text that arrives at once (dictation, a phone's clipboard) key by key, indenting as it goes.
  const typing = monaco.editor.registerCommand('type', (_, typed: { text: string }) =>
    editor.trigger(typed.text.length > 1 ? 'insertion' : 'keyboard', 'type', typed),
  );
  return () => typing.dispose();
}
