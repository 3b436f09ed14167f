import { useStore } from '../../state/store';
import type { CodeEditor } from './ranges';

export const TYPE_SIZE = { fontSize: 12, lineHeight: 19 };
const PRESENTER_TYPE_SIZE = { fontSize: 17, lineHeight: 26 };

export function followPresenting(editor: CodeEditor): () => void {
  const update = (): void => editor.updateOptions(useStore.getState().isPresenting ? PRESENTER_TYPE_SIZE : TYPE_SIZE);
  update();
  return useStore.subscribe((state, before) => state.isPresenting !== before.isPresenting && update());
}
