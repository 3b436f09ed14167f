// Pasted text loses its large constants before the editor sees it, which would take seconds and much memory.
import { LIMITS, sizeRefusal } from '../../engine/api/constants';
import { findPastedData } from '../../state/data-store';
import { notify } from '../../state/store';
import { liftConstants } from '../../state/weights';
import type { CodeEditor } from './ranges';

const LARGE_LITERAL = new RegExp(`"0x[\\dA-Fa-f]{${2 * LIMITS.leastLiftedBytes}}`);

async function pasteLifted(editor: CodeEditor, pasted: string): Promise<void> {
  const model = editor.getModel();
  const text = await liftConstants(pasted);
  const range = editor.getSelection();
  if (editor.getModel() !== model || !range) throw new Error('another document was opened meanwhile');
  editor.pushUndoStop();
  editor.executeEdits('paste', [{ range, text, forceMoveMarkers: true }]);
  editor.pushUndoStop();
}

export function liftOnPaste(editor: CodeEditor): () => void {
  function onPaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData('text/plain') ?? '';
    const isLarge = editor.hasTextFocus() && LARGE_LITERAL.test(pasted);
    if (!isLarge && pasted.length <= LIMITS.sourceLength) return void findPastedData(pasted);
    event.preventDefault();
    event.stopImmediatePropagation();
    const refuse = (cause: string): void => notify(`Nothing was pasted: ${cause}.`);
    if (isLarge) pasteLifted(editor, pasted).catch((error: Error) => refuse(error.message));
    else refuse(sizeRefusal(pasted)!);
  }
  const container = editor.getContainerDomNode().parentElement!;
  container.addEventListener('paste', onPaste, true);
  return () => container.removeEventListener('paste', onPaste, true);
}
