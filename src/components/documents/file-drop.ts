// A file dropped on the page is opened. A drop zone for data stops the event before it gets here.
import { IS_EMBEDDED } from '../../state/embed';
import { openFile } from '../../state/navigation';
import { notify } from '../../state/store';
import { isWeightsFile } from '../../state/weights';

const holdsFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;

/** A program may come with its weights, which are bound once it is open. */
async function openAll(files: readonly File[]): Promise<void> {
  const [program, ...others] = files.filter((file) => !isWeightsFile(file));
  if (others.length > 0) return notify('Nothing was opened: drop one file at a time, or a program with its weights.');
  if (program && !(await openFile(program))) return;
  for (const file of files.filter(isWeightsFile)) if (!(await openFile(file))) return;
}

function onDrop(event: DragEvent): void {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  void openAll(files);
}

export function startFileDrop(): void {
  if (IS_EMBEDDED) return;
  addEventListener('dragover', (event) => holdsFiles(event) && event.preventDefault());
  addEventListener('drop', onDrop);
}
