import { sceneOf } from '../../state/document';
import type { Document, Step } from '../../state/document';
import { withStep, withStepAdded, withStepDeleted, withStepMoved } from '../../state/steps';
import { notify, updateDocument, useStore } from '../../state/store';

const present = (): Document => useStore.getState().document;

export const titleOfStep = ({ title }: Step, index: number): string => title.trim() || `Step ${index + 1}`;

function rearrange(document: Document): void {
  useStore.setState({ document, revealedSteps: [] });
}

/** The offer lasts until the next change, which undoing would otherwise take with it. */
function undoably(message: string, changed: Document): void {
  const before = present();
  updateDocument(changed);
  notify(message, () => updateDocument(before));
  const { notice, document } = useStore.getState();
  const unsubscribe = useStore.subscribe((state) => {
    if (state.document === document) return;
    unsubscribe();
    if (state.notice === notice) notify(undefined);
  });
}

export const editStep = (change: Partial<Step>): void => updateDocument(withStep(present(), change));
export const addStep = (): void => rearrange(withStepAdded(present()));
export const moveStep = (by: number): void => rearrange(withStepMoved(present(), present().step + by));

export function deleteStep(): void {
  useStore.setState({ revealedSteps: [] });
  undoably(`Step ${present().step + 1} was deleted.`, withStepDeleted(present()));
}

export function updateStep(): void {
  undoably(`Step ${present().step + 1} now shows this view.`, withStep(present(), { scene: sceneOf(present()) }));
}

export function resetStep(): void {
  const { steps, step } = present();
  undoably('The step is back as its author left it.', { ...present(), ...steps[step]!.scene });
}
