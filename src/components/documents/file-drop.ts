// A file dropped on the page is opened. A drop zone for data stops the event before it gets here.
import { IS_EMBEDDED } from '../../state/embed';
import { openFile } from '../../state/navigation';
import { notify } from '../../state/store';

const holdsFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;

function onDrop(event: DragEvent): void {
  const [file, ...others] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  if (others.length > 0) notify('Nothing was opened: drop one file at a time.');
  else void openFile(file);
}

export function startFileDrop(): void {
  if (IS_EMBEDDED) return;
  addEventListener('dragover', (event) => holdsFiles(event) && event.preventDefault());
  addEventListener('drop', onDrop);
}
