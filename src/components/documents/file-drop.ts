// Files that are dropped on the page, and links that are pasted on it. A drop zone stops its event before it gets here.
import { IS_EMBEDDED } from '../../state/embed';
import { fragmentIn, openFragment } from '../../state/navigation';
import { notify } from '../../state/store';

const holdsFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;

export function openFiles(...files: File[]): void {
  import('./route-files')
    .then(({ routeFiles }) => routeFiles(files))
    .catch((error: Error) => notify(`Nothing was opened: ${error.message}.`));
}

function onDrop(event: DragEvent): void {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  openFiles(...files);
}

function onPaste({ target, clipboardData }: ClipboardEvent): void {
  if (target instanceof Element && target.closest('input, textarea, .monaco-editor')) return;
  const fragment = fragmentIn(clipboardData?.getData('text') ?? '');
  if (fragment !== undefined) openFragment(fragment);
}

export function startFileDrop(): void {
  if (IS_EMBEDDED) return;
  addEventListener('dragover', (event) => holdsFiles(event) && event.preventDefault());
  addEventListener('drop', onDrop);
  addEventListener('paste', onPaste);
}
