import { sceneOf } from '../../state/document';
import type { Document, WalkthroughStep } from '../../state/document';
import { withStep, withStepAdded, withStepDeleted, withStepMoved } from '../../state/steps';
import { updateDocument, useStore } from '../../state/store';
import { changeUndoably } from '../../state/undo';

const present = (): Document => useStore.getState().document;

export const titleOfStep = ({ title }: WalkthroughStep, index: number): string => title.trim() || `Step ${index + 1}`;

function rearrange(document: Document): void {
  useStore.setState({ document, revealedSteps: [] });
}

export const editStep = (change: Partial<WalkthroughStep>): void => updateDocument(withStep(present(), change));
export const addStep = (): void => rearrange(withStepAdded(present()));
export const moveStep = (by: number): void => rearrange(withStepMoved(present(), present().step + by));

export function deleteStep(): void {
  useStore.setState({ revealedSteps: [] });
  changeUndoably(withStepDeleted(present()), `Step ${present().step + 1} was deleted.`);
}

export function updateStep(): void {
  changeUndoably(withStep(present(), { scene: sceneOf(present()) }), `Step ${present().step + 1} now shows this view.`);
}

export function resetStep(): void {
  const { steps, step } = present();
  changeUndoably(steps[step]!.scene, 'The step is back as its author left it.');
}
