// What in a document is someone's work, as opposed to how it is being looked at.
import { DEFAULT_RUN_SETTINGS } from '../engine/api/constants';
import { sceneOf } from './document';
import type { Document, Scene } from './document';
import { isSame } from './same';
import { atStep } from './steps';

/** Trying another release, target or reading is a way of looking. A field that is not listed here is work. */
const VIEW_KEYS: readonly (keyof Scene)[] = [
  ...(Object.keys(DEFAULT_RUN_SETTINGS) as (keyof Scene)[]).filter((key) => key !== 'seed'),
  'target',
  'selection',
  'panel',
  'isEditorFolded',
  'lowerPane',
  'views',
];

const viewOf = (scene: Scene): Partial<Scene> => Object.fromEntries(VIEW_KEYS.map((key) => [key, scene[key]]));

function workInScene(scene: Scene): unknown {
  const { data, kernel, gemm, checkpoint } = scene.views.compare;
  const { samples, labels } = scene.views.model;
  const fields = Object.entries(scene).filter(([key]) => !VIEW_KEYS.includes(key as keyof Scene));
  return [Object.fromEntries(fields), data, kernel.output, kernel.scales, gemm.tensors, checkpoint, samples, labels];
}

/** The same at whichever step the document is. */
function workOf(document: Document): unknown {
  const { title, notes, steps } = document;
  const present = sceneOf(document);
  const inSteps = steps.map(({ draft, ...step }, i) => [
    step,
    workInScene(i === document.step ? present : (draft ?? step.scene)),
  ]);
  return [title, notes, steps.length > 0 ? inSteps : workInScene(present)];
}

export const isSameWork = (a: Document, b: Document): boolean => isSame(workOf(a), workOf(b));

/** The work of one document, looked at as another is. */
export function withViewOf(work: Document, looking: Document): Document {
  const moved = work.steps[looking.step] ? atStep(work, looking.step) : work;
  const { data, kernel, gemm, checkpoint } = moved.views.compare;
  const { samples, labels } = moved.views.model;
  const views = {
    ...looking.views,
    compare: { ...looking.views.compare, data, kernel, gemm, checkpoint },
    model: { ...looking.views.model, samples, labels },
  };
  return { ...moved, ...viewOf(looking), views };
}

export function nameOf({ title, source }: Document): string {
  return (
    title.trim() || (/func\.func[^@]{0,20}(@[\w$.]+)/.exec(source)?.[1] ?? (source.trim().slice(0, 40) || 'Empty'))
  );
}
