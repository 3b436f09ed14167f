// Where a file goes when it was given to the page as a whole.
import { describePlan } from '../../engine/api/constants';
import { keepTensor } from '../../state/data-store';
import { openFile } from '../../state/navigation';
import { notify, updateDocument, updateView, useStore } from '../../state/store';
import { changeUndoably } from '../../state/undo';
import { readPlanFile } from '../../state/views/plan';
import { isWeightsFile } from '../../state/weights';
import { takeCheckpoint } from '../checkpoint/files';
import { SLOT_LABELS, filling } from '../compare/slots';
import { pickerAt } from '../data/pickers';

const isCheckpointOnly = ({ name }: File): boolean => /\.gguf$|\.index\.json$/i.test(name);
const isTensorFile = ({ name }: File): boolean => /\.(?:npy|csv|tsv|bin|raw)$/i.test(name);

async function isPlanFile(file: File): Promise<boolean> {
  if (!/\.json$/i.test(file.name) || isCheckpointOnly(file)) return false;
  return /^\s*\{\s*"(?:plan|weights|activations|layers)"/.test(await file.slice(0, 256).text());
}

export async function openPlan(file: File): Promise<void> {
  try {
    const plan = readPlanFile(await file.text());
    changeUndoably({ plan, panel: 'model' }, `Applied ${file.name}: ${describePlan(plan)}.`);
  } catch (error) {
    notify(`${file.name} was not used: ${(error as Error).message}.`);
  }
}

function compareTensor(file: File): void {
  updateView('compare', { mode: 'formats', source: 'data' });
  updateDocument({ panel: 'compare' });
  const picker = pickerAt(SLOT_LABELS.data);
  // The panel takes over once it is on screen.
  picker.serve({
    expected: { asNumbers: true },
    async onData(picked, isWanted) {
      const kept = await keepTensor(picked);
      if (isWanted()) updateView('compare', filling('data', kept));
    },
  });
  picker.takeFile(file);
}

/** A program may come with its weights and its plan. Without a resource to bind them to, weights are a checkpoint. */
export async function routeFiles(files: readonly File[]): Promise<void> {
  const arePlans = await Promise.all(files.map(isPlanFile));
  const plans = files.filter((_, i) => arePlans[i]);
  const tensors = files.filter((file) => isWeightsFile(file) || isCheckpointOnly(file));
  const [first, ...others] = files.filter((file) => !plans.includes(file) && !tensors.includes(file));
  if (others.length > 0 || plans.length > 1 || (first && isTensorFile(first) && files.length > 1))
    return notify(
      'Nothing was opened: drop one file at a time, a program with its weights, or the shards of a checkpoint.',
    );
  if (first && isTensorFile(first)) return compareTensor(first);
  if (first && !(await openFile(first))) return;
  const takesWeights =
    useStore.getState().document.source.includes('dense_resource') &&
    !tensors.some(({ name }) => /\.gguf$/i.test(name));
  if (takesWeights) {
    for (const file of tensors.filter(isWeightsFile)) if (!(await openFile(file))) return;
  } else if (tensors.length > 0) await takeCheckpoint('files', tensors);
  if (plans[0]) await openPlan(plans[0]);
}
